"""How large a rule, its values and its work may be."""

MAX_CHARACTERS = 10_000
MAX_NESTING = 50
# Python's own compiler stops at 20.
MAX_NESTED_LOOPS = 18
# For recursion. A worker in Safari has a small stack.
MAX_CALL_DEPTH = 100
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 10**100
MAX_ITEMS = 10_000
MAX_OPTIONS = 200
MAX_LABEL = 100

# The most work for one run of a rule's code, and for evaluating its constants.
PLAY_WORK = 2_000_000
CONSTANT_WORK = 100_000
# The most work that a loop or a recursion may take while its chance of going on does not fall.
STALLED_WORK = 4_000_000
