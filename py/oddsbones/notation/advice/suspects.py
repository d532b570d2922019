"""Text that is valid as it stands, but was probably meant otherwise."""

from oddsbones.notation.advice import writers
from oddsbones.notation.advice.rewriting import USUAL_SIDES, Spelling

# The text of the doubt, the likely meaning, and a spelling of the line as it stands.
SUSPECT = (
    (
        "{} rolls one die. In Dice Maiden, + before it means advantage.",
        Spelling(r"^ *\+d(\d+)(?![\dkd])", r"2d\1kh1", "Roll with advantage"),
        Spelling(r"^ *\+d", "1d", "Roll one die"),
    ),
    (
        "{} makes the total negative. In Dice Maiden, it means disadvantage.",
        Spelling(r"^ *-d(\d+)(?![\dkd])", r"2d\1kl1", "Roll with disadvantage"),
        Spelling(r"^ *-d", "-1d", "Make it negative"),
    ),
    (
        "{} rolls one die. In Dice Maiden, + before it adds a bonus die.",
        Spelling(r"^ *\+d%(?![\dkd])", "(2d10kl1*10-10+1d10)", "Keep the lower of two tens dice"),
        Spelling(r"^ *\+d", "1d", "Roll one die"),
    ),
    (
        "{} makes the total negative. In Dice Maiden, it adds a penalty die.",
        Spelling(r"^ *-d%(?![\dkd])", "(2d10kh1*10-10+1d10)", "Keep the higher of two tens dice"),
        Spelling(r"^ *-d", "-1d", "Make it negative"),
    ),
    (
        "{} has no dice.",
        Spelling(
            r"^ *(\+ ?\d+|- ?\d+(?= to hit))(?= *$| +[^\W\d_]{2})", r"1d20\1", "Add it to a d20"
        ),
    ),
    (
        "{} makes the dice explode. In Dice Maiden, it starts a comment.",
        Spelling(
            r" +! +(?!m(?:in|ax) ?\d)(?=[^\W\d_]{3}|[^\W\d_]+ +[^\W\d_]|\d+[a-z]{2} |[abe-jl-p]\w)",
            " # ",
            "Make it a label",
        ),
        Spelling(r" +!(?= )", "!", "Explode"),
    ),
    (
        "{} makes the dice explode on that number.",
        Spelling(r"(!+) +(\d+)(?![\dd])", r"\1+\2", "Add the number"),
        Spelling(r"(!+) +(?=\d)", r"\1", "Explode on it"),
    ),
    (
        "{} is read as a number and a drop, not as dice.",
        Spelling(
            rf"(?<=[\d%f)]) *(?:>=|≥|(<=?|>|≤)) *(\d*d{USUAL_SIDES})(?!\d)",
            r" vs \1\2",
            "Roll against them",
        ),
    ),
    (
        "{} is read as a comparison and a drop, not as dice.",
        Spelling(rf"(?<=[\d%f)])( *)=( *\d*d{USUAL_SIDES})(?!\d)", r"\1+\2", "Add the dice"),
    ),
    (
        "{} bounds each die. In BCDice, it takes the highest die.",
        Spelling(r"(?<=\d) ?max(?= *[-+<>=≥≤]| *$)", "kh1", "Keep the highest"),
    ),
    (
        "{} bounds each die. In BCDice, it takes the lowest die.",
        Spelling(r"(?<=\d) ?min(?= *[-+<>=≥≤]| *$)", "kl1", "Keep the lowest"),
    ),
    (
        "{} is one die with that many sides. In most games, it is a die for each digit.",
        Spelling(
            r"(?<![a-z\d])1?d(6{2,4}|88|44)(?![\w!])",
            writers.digit_dice,
            "Roll a die for each digit",
        ),
        Spelling(r"(?<=d)(6{2,4}|88|44)(?!\d)", r"(\1)", "Roll one die with that many sides"),
    ),
    (
        "{} picks one die by rank. In Avrae, it picks dice by their faces.",
        Spelling(
            r"(?<![a-z\d])(\d*)d(\d\d?)([kd])([<>]=?)(\d+)",
            writers.picked,
            "Add up the faces that stay",
        ),
    ),
    (
        "{} rolls that many 1-sided dice. It does not drop a die.",
        Spelling(r"(\))( ?d1)(?!\d)", writers.moved, "Put it on the dice"),
    ),
    (
        "{} rolls the rest of the line that many times.",
        Spelling(
            r"^ *(\d+)(?:x| +x +)(?=\d*d\d+(?: *[-+] *\d+)?(?: *$| +[^\W\d_]{3}))",
            r"\1*",
            "Multiply",
        ),
        Spelling(r"^ *(\d+) *x *", r"\1x ", "Make separate rolls"),
    ),
)
