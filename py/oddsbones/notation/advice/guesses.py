"""Typing mistakes and ambiguous spellings. They are offered as fixes, and never applied."""

from itertools import product

from oddsbones.notation.advice import writers
from oddsbones.notation.advice.rewriting import (
    AFTER,
    RELATION,
    START,
    STEP,
    STOP,
    USUAL_SIDES,
    Spelling,
    around_roll,
    onto_dice,
)

CRITICAL = rf"(?: ?c[sf](?:{RELATION}?\d+)?)+{STOP}"
DIGITISH = "[0-9oоОοΟli|іІӏЗз]"
WORDS = r"[^\W\d_]{3}[\w ']*"
BEFORE_NUMBER = r"(?:(?<=[-+*/<>=])|(?<=[-+*/] )|(?<=vs )|(?<=[kd][hl])|(?<=\dr[or]))"
IN_DICE = rf"(?<![a-z\d])(?:{DIGITISH}*d{DIGITISH}+(?![aeuy]|[b-z]{{3}})|{DIGITISH}+(?=d[%f]))"
IN_A_NUMBER = rf"(?:{BEFORE_NUMBER}(?:{DIGITISH}|s){{1,3}}|(?<=\dd)b){STOP}"
ENDS = r"(?= *$| +[^\W\d_]{3})"
SORTED_D66 = ",".join(sorted(f"{min(pair)}{max(pair)}" for pair in product("123456", repeat=2)))

# The likelier come first.
GUESSES = (
    Spelling(rf"(?<=\d) ?- ?(\d+)l{STOP}", onto_dice(r"dl\1"), "Drop the lowest"),
    Spelling(rf"(t\d+|[>=]\d+) ?b(\d){STOP}", r"\1f<=\2", "Subtract the botches"),
    # Look-alike letters and neighbouring keys
    Spelling(IN_DICE, writers.digits, "Read the letters as digits"),
    Spelling(IN_A_NUMBER, writers.digits, "Read the letters as digits"),
    Spelling(r"(?<=\d) ?[хХ] ?(?=\d)", "*", "Multiply"),
    Spelling(r"(?<=\d[kd])[i|](?=\d|$)", "l", "Read it as the letter l"),
    Spelling(r"(?<=\dr)0(?=[\d<>=])", "o", "Read the 0 as the letter o"),
    Spelling(r"(?<![a-z])dd+(?=\d)", "d", "Write one d"),
    Spelling(r"(?<=d)(\d\d?) (0+)(?![\dd])", r"\1\2", "Join the digits"),
    Spelling(r"(?<![\dd])([1-9]) (0d)", r"\1\2", "Join the digits"),
    Spelling(r"(?<=\d),(?=\d{3}(?!\d))", "", "Leave out the comma"),
    Spelling(r"(?<=[\d%f)])( *)=(?= *(?:\d|d\d))", r"\1+", "Add"),
    Spelling(r"(d\d+)[,.;~'](?=\d\d?(?![\dd]))", r"\1+", "Add"),
    Spelling(r"(?<=[\d%)]) ?_ ?(?=\d|d\d)", "-", "Subtract"),
    Spelling(r"(?<=[\d%)]) ?[&±] ?(?=\d|d\d)", "+", "Add"),
    Spelling(r"(?<=[\d%)]) ?(?:\\|:|//) ?(?=\d+(?![\dd]))", "/", "Divide"),
    # Dice with a part left out, or under another name
    Spelling(
        rf"({START}\d+) ?(?:d|w|dice)(?= *$| *[-+*/)<>=≥≤]| +[^\W\d_]{{3}})",
        r"\1d6",
        "Roll 6-sided dice",
    ),
    Spelling(r"^ *(\d\d?)k(\d\d?)(?!\d)", writers.roll_and_keep, "Roll and keep exploding d10s"),
    Spelling(rf"({START}\d*)[^\W\d_dxrut](?={USUAL_SIDES}(?!\d))", r"\1d", "Write d for dice"),
    Spelling(r"^( *\d+)[a-ce-z](?=[1-9]\d*(?:$|[-+*/ ]))", r"\1d", "Write d for dice"),
    Spelling(rf"^ *d66[sa]{STOP}", f"d{{{SORTED_D66}}}", "Roll two digits, the lower first"),
    Spelling(r"(?<=d)%%", "1000", "Roll a d1000"),
    Spelling(r"(?<=d)(?:fate|fudge)", "F", "Roll Fate dice"),
    Spelling(
        r"(?<![a-z\d])(\d*)d[\[{] *(-?\d{1,2}) *(?:\.\.+|:|-|to) *(-?\d{1,2}) *[\]}]",
        writers.span_of_faces,
        "List the faces",
    ),
    Spelling(r"(?<=d)\(([-\d ]+,[-\d ,]+)\)", r"{\1}", "List the faces in braces"),
    Spelling(r"^ *\d+ +\(([^()]*d[^()]*)\)", r"\1", "Leave out the stat block's average"),
    # A modifier in the wrong place
    Spelling(rf"([-+*/] *\d+|\))( ?(?!d\d)(?:{STEP})+){STOP}", writers.moved, "Put it on the dice"),
    Spelling(r"^ *([kd][hl]\d*) *(?=\d*d\d)", onto_dice(r"\1"), "Put it after the dice"),
    Spelling(
        r"\(([^()]*[+,][^()]*)\)(?= ?[kd][hl]?\d|[kd][hl])", r"{\1}", "Choose among them in braces"
    ),
    Spelling(r"max\( *(\d+d\d+) *\)", r"\1kh1", "Keep the highest die"),
    Spelling(r"min\( *(\d+d\d+) *\)", r"\1kl1", "Keep the lowest die"),
    # Keeps and drops
    Spelling(rf"{AFTER} ?- ?(\d*)l{STOP}", onto_dice(r"dl\1"), "Drop the lowest"),
    Spelling(rf"{AFTER} ?- ?(\d*)h{STOP}", onto_dice(r"dh\1"), "Drop the highest"),
    Spelling(
        rf"{AFTER} ?(?:h|hi|kb|b(?=\d)|\^(?=\d))(\d*){STOP}", onto_dice(r"kh\1"), "Keep the highest"
    ),
    Spelling(rf"{AFTER} ?(?:l|lo|kw|w(?=\d))(\d*){STOP}", onto_dice(r"kl\1"), "Keep the lowest"),
    Spelling(rf"{AFTER} ?(?:l|dw|v(?=\d))(\d*){STOP}", onto_dice(r"dl\1"), "Drop the lowest"),
    Spelling(rf"{AFTER} ?(?:h|db)(\d*){STOP}", onto_dice(r"dh\1"), "Drop the highest"),
    Spelling(rf"(?<=\d)([hl])([kd])(?=\d|{STOP})", r"\2\1", "Swap the letters"),
    # Rerolls and explosions
    Spelling(
        r"(r[or]?)1 ?(?:\1)2(?: ?\1(3))?(?!\d)",
        lambda found: found.put(f"{found.match[1]}<={found.match[2] or 2}"),
        "Reroll them all at once",
    ),
    Spelling(rf"{AFTER}ra(?=[\d<>])", "!o", "Explode once"),
    Spelling(r"(?<=[\d%f)]) x ?(\d+)(?![\dd])", around_roll(r"(@)*\1"), "Multiply the total"),
    Spelling(r"(?<=[\d%f)])(?: ?x ?)(?=[\d(]|d\d)", "*", "Multiply"),
    Spelling(rf"{AFTER} ?x(?=\d|[<>≥≤]| *$)", "!", "Explode, as in Foundry"),
    Spelling(rf" *x ?(\d+){ENDS}", around_roll(r"\1x @"), "Make separate rolls"),
    Spelling(rf"{AFTER} e(?=\d)", "!o>=", "Explode once, as in Dice Maiden"),
    Spelling(rf"{AFTER} e{STOP}", "!o", "Explode once, as in Dice Maiden"),
    Spelling(rf"{AFTER} ?(?:e|ex|!e)(?=\d|[<>]|k|{STOP})", "!", "Explode"),
    Spelling(rf"{AFTER}e{STOP}", "!o", "Explode once"),
    Spelling(rf"(?<=!) ([op]){STOP}", r"\1", "Join it to the !"),
    Spelling(rf"(?<=\d)p(?![<>=]){STOP}", "!p", "Penetrate"),
    # Counts and tests
    Spelling(rf"(?<!d\d)(?:[2-9]|\d\d)d\d+(?= *{RELATION} *\()", r"\0cs", "Count the dice"),
    Spelling(rf"(?<=[\d%f]) *(?:>=|≥|({RELATION})) *(?=\()", r" vs \1", "Test the total"),
    Spelling(
        r"\{ *(\d+d\d+!?) *([-+]) *(\d+) *\} *([<>]=?|[=≥≤]) *(\d+)",
        writers.bonus_on_each_die,
        "Put the bonus on each die, as Roll20 does",
    ),
    Spelling(r"((?:[2-9]|\d\d)d\d+cs>=?\d+)cf(?=[<=]*\d+ *$)", r"\1f", "Subtract the failures"),
    Spelling(rf"(?<=[\d%!]){CRITICAL}", "", "Leave out the marks for criticals"),
    Spelling(rf"(?<=[\d%!])cf(?={RELATION}?\d)", "cs", "Count the failures, as Foundry does"),
    Spelling(rf"^ *(\d+b\d+(?:\+\d+b\d+)+)(?={RELATION})", r"{\1}", "Count among all the dice"),
    Spelling(r"^ *(\d+)r(\d+)(>=\d+)", r"\1d\2!\3cs\3", "Count, and roll again for each success"),
    Spelling(
        rf"(?<![a-z\d])(\d*)d(\d\d?)(p)({RELATION}?)(\d+)", writers.picked, "Add up the other faces"
    ),
    Spelling(r"(?<=[-+*/])( *\d+|.*\)) *(?:t|cs>=) ?(?=\d)", r"\1 vs ", "Test the total"),
    Spelling(r"(?<=\d)ms>?=?(?=\d)", "-", "Take the margin over that number"),
    Spelling(
        r"(?<![a-z\d])(\d*)d(\d\d?) ?(even|odd)(?! *[a-z])", writers.parity, "Count those dice"
    ),
    Spelling(rf"(?<=\d) +(\d+)\+{ENDS}", r"cs>=\1", "Count the dice that reach it"),
    Spelling(rf"(?<=\d) +(?:vs +)?(\d+)\+{ENDS}", around_roll(r"@ vs \1"), "Test the total"),
    Spelling(r"(?<=[\d%f)]) *(?:>=|≥|(<=?|>|≤)) *(?=\d*d[\d%])", r" vs \1", "Roll against them"),
    # Repeats and several rolls
    Spelling(
        r"^ *(?:[!/](?:rr|multiroll) +)?(\d+) +(?=\d*d[\d%f])", r"\1x ", "Make separate rolls"
    ),
    Spelling(r"^ *repeat *\((.*), *(\d+) *\)", r"\2x \1", "Make separate rolls"),
    Spelling(r" *[,;] *(?=\d*d\d)", "+", "Add them up"),
    # Other tools' commands and flags
    Spelling(r"^ *(?:(?:s|p|nr|ul) +|s)(?=\d*(?:d\d|n[ac]))", "", "Leave out the flag"),
    Spelling(r"^ *(?:[/!.]\w+|@\w+|<@!?\d+>) +", "", "Leave out the chat command"),
    Spelling(r"^ *ccb?(?= *<=)", "1d100", "Roll a d100"),
    Spelling(r"^ *c(?=\()", "", "Work it out"),
    Spelling(r"(?<=/) *\d+([curf])(?![a-z\d])", writers.rounded, "Round it, as BCDice does"),
    Spelling(r"^ *(\d+)cod(?![a-z\d])", r"\1d10!cs>=8", "Roll a Chronicles of Darkness pool"),
    Spelling(r"^ *(\d+)wod(\d+)", r"\1d10>=\2f1", "Roll a World of Darkness pool"),
    Spelling(r"^ *sr(\d+)", r"\1d6cs>=5", "Roll a Shadowrun pool"),
    Spelling(r"^ *dndstats", "6x 4d6kh3", "Roll six ability scores"),
    Spelling(r"^ *([a-z]{3}[a-z ]*?):? *([-+] ?\d+) *$", r"1d20\2 # \1", "Add it to a d20"),
    Spelling(
        r"^ *(?!d\d)([^\W\d_][^\d(]*?)[: ]+([({]*\d*d[\d%].*)",
        r"\2 # \1",
        "Move the words to a label",
    ),
    Spelling(rf"(?<=\d)(?: +!|[;:]| +--? ) *({WORDS}) *$", r" # \1", "Make it a label"),
    Spelling(rf" *(?:\(({WORDS})\)|/\* *({WORDS})\*/) *$", r" # \1\2", "Make it a label"),
    Spelling(rf"^ *\(({WORDS})\) *([^#]+)$", r"\2 # \1", "Move the words to a label"),
    Spelling(r"\?\{[^{}|]*\|(-?\d+)\}", r"\1", "Use its default"),
)
