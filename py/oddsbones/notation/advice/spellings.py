"""Other tools' spellings that have one meaning, and those that we know but cannot roll."""

from oddsbones.notation.advice import writers
from oddsbones.notation.advice.rewriting import (
    AFTER,
    DICE,
    RELATION,
    START,
    STEP,
    STOP,
    Spelling,
)

CHAT = r"(?:gm|blind|self|public|private|[gbsp])?r(?:oll)?|gmr|dice|d(?= +\d*d)"
INLINE = r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]"
MODIFIER_END = r"(?![a-z]{3}|[aeiouy])"
VARIABLE = (
    r"[@?$%&]\{[^{}]*\}|[@$][a-z_][\w.]*|\{\{?[a-z_]{3}[\w .]*\}\}?|<[a-z_]{3}[\w .]*>"
    r"|(?<=[-+*/]) *\[[^\]]*\]"
    r"|(?<=[-+*/])(?<![a-eg-z].) *(?!lowest|highest)"
    r"(?!(?:floor|ceil|round|abs|min|max)\b|d[f\d]|[a-z]+ *\()[a-z_]{3}[a-z_.]*(?!\w)"
)

# Each has one meaning, so a line that is refused as it stands is read with these applied.
SURE = (
    # Chat commands, inline rolls and comments
    Spelling(rf"^ *[/!.$?] ?(?:{CHAT})(?![a-z]{{2}}|[a-ce-z]) *(?:[a-z]+: *)?", ""),
    Spelling(r"^ *(?:(?:roll|r|dice)(?::| +an?\b| ) *|[/!](?=\d*d\d))", ""),
    Spelling(rf"^ *{INLINE}(?= *$| +[^\W\d_]{{3}})", r"\1"),
    Spelling(rf"^ *{INLINE}\{{([^{{}}]*)\}} *$", r"\1 # \2"),
    Spelling(INLINE, r"(\1)"),
    Spelling(
        r"^ *(?:\[roll\](.*)\[/roll\]|\[([^\[\]]*)\]|[`\"'“‘]+([^`\"'”’]*)[`\"'”’]+) *$", r"\1\2\3"
    ),
    Spelling(r"^ *(?:\*\*([^*]*)\*\*|<([^<>]*)>) *$", r"\1\2"),
    Spelling(r"([-+*/] *\d+) +! +(?=\S)", r"\1 # "),
    Spelling(r" *// *(?=[^\W\d_]{2})", " # "),
    # The word for a die in German, Swedish and Russian
    Spelling(r"^[( ]*\d*(?: ?[wдкДК] ?|t)[\d%]", writers.foreign_dice),
    # Books
    Spelling(rf"({DICE})(?:x| x )(\d+)", writers.times_if_no_face),
    Spelling(r"(?<=\))(?:x| x )(?=\d)", "*"),
    Spelling(rf"({DICE}) ?- ?([lh]){STOP}", writers.dropped_end),
    # Foundry
    Spelling(rf"{AFTER} ?x(o?)=(?=\d)", r"!\1", "Explode"),
    Spelling(rf"{AFTER} ?xo{MODIFIER_END}", "!o", "Explode once"),
    Spelling(r"(?<=[\d%f])x(?=[<>≥≤]|[-+)},\[]|[kd][hl\d]|k|cs| *$| +[^\W\d_]{3})", "!", "Explode"),
    Spelling(rf"({START}\d*)dc{STOP}", r"\1d{0,1}"),
    # Avrae
    Spelling(rf"{AFTER} ?mi(?=\d)", "min"),
    Spelling(rf"{AFTER} ?ma(?=\d)", "max"),
    Spelling(rf"({DICE}{STEP}*+)e(?=[\d<>])", r"\1!"),
    Spelling(rf"{AFTER}p(?=[hl]\d)", "d"),
    # Dice Maiden
    Spelling(rf"{AFTER} ?ie(?=\d)", "!>=", "Explode"),
    Spelling(rf"{AFTER} ?ie{STOP}", "!", "Explode"),
    Spelling(rf"{AFTER} ?ir(?=\d)", "rr<="),
    # Roll20 and rpg-dice-roller. Sorting changes no total.
    Spelling(rf"(?<=[\d%!])(?<!d66)s[ad]?{STOP}", ""),
    Spelling(r"(?<=df)\.2(?!\d)", ""),
    Spelling(r"(?<=d)f\.1(?!\d)", "{-1,0,0,0,0,1}"),
    # BCDice
    Spelling(r"^ *(\d+)b(\d+) *(?=[<>=≥≤])", r"\1d\2cs"),
    Spelling(r"^ *(?:x|rep|repeat)(\d+) +", r"\1x "),
)

# What we cannot roll, with the reason. {} is the text as typed.
UNREADABLE = (
    (VARIABLE, "{} stands for a number on a sheet: type that number in its place"),
    (
        rf"(?<=[\d!]) ?uo?(?:{RELATION}\d+)?{STOP}",
        "{} rerolls repeated faces, which Oddsbones cannot do",
    ),
    (
        rf"(?<=[\d!])mt?\d*(?:{RELATION}\d+)?{STOP}",
        "{} finds matching dice, which Oddsbones cannot do",
    ),
    (
        rf"(?<=\d)(?:p|sf){RELATION}?\d+",
        "{} picks dice by their faces: Oddsbones keeps and drops by rank",
    ),
)
