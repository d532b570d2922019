"""The Rules page of Simple Checks."""

from oddsbones.game import Topic

REFERENCE = (
    Topic(
        "The roll",
        "Throw one d6 against the Obstacle. Under it is a Failure and over it a Success. Matching "
        "it is a Complication, which passes with a twist. A 1 is a Bane and a 6 is a Boon.",
    ),
    Topic(
        "Favour and Peril",
        "Sources of each cancel. If Favour is left, throw two dice and keep the higher; if Peril, "
        "the lower. Any later throw is a single die.",
    ),
    Topic(
        "Finding the Obstacle",
        "Alone, look up your modified rating (RV) on the core table, or on the finer and slower "
        "gradual one. Against someone, your modified value is the row and theirs the column. "
        "A value off a table reads as its nearest end.",
    ),
    Topic(
        "Obstacles 7, 8 and 9",
        "You need a 6 and then at least 4, 5 or 6. That is a Success; do it twice running for a "
        "Boon. Impossible fails with no roll.",
    ),
    Topic(
        "Obstacle 2/x",
        "Play it as Obstacle 2, but throw a 1 again for free. Reaching x is a plain Success.",
    ),
)
