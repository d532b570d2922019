"""How large a rule, its values and its work may be."""

MAX_CHARACTERS = 10_000
MAX_NESTING = 50
# Python's own compiler stops at 20.
MAX_NESTED_LOOPS = 18
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 10**100
MAX_ITEMS = 10_000

# One run of a rule's code. A step is about one short line.
MAX_STEPS = 2_000_000
MAX_CONSTANT_STEPS = 100_000
RUN_SECONDS = 1.4
# The odds, when nobody watches their progress, and when somebody can cancel them.
ODDS_SECONDS = 1.6
WATCHED_SECONDS = 30.0
