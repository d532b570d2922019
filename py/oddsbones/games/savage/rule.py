from oddsbones.game import may, roll

MOST_RAISES = 5

def aced(face, sides, enough, name):
    """A top face is thrown again and added, for as long as more could matter."""
    total = face
    while face == sides and total < enough:
        face = roll(1, sides, name).total()
        total += face
    return total

def better_die(die, wild, confirm, enough):
    """The higher of the two totals, or 0 for a critical failure."""
    own, extra = roll(1, die, "trait"), roll(int(wild), 6, "wild")
    if own.count(1) + extra.count(1) == 2:
        return 0
    if confirm and not wild and own.count(1) and roll(1, 6, "confirm").count(1):
        return 0
    return max(aced(own.total(), die, enough, "trait"), aced(extra.total(), 6, enough, "wild"))

def trait(die=8, modifier=0, target=4, wild=True, confirm=False, bennies=0):
    """Savage Worlds trait roll"""
    enough = target - modifier + 4 * MOST_RAISES
    best = better_die(die, wild, confirm, enough)
    while bennies and best and may("Spend a Benny"):
        bennies -= 1
        again = better_die(die, wild, confirm, enough)
        # The better roll stands, but so does a critical failure.
        best = max(best, again) if again else 0
    if not best:
        return "critical_failure"
    raises = (best + modifier - target) // 4
    return ("success", min(raises, MOST_RAISES)) if raises >= 0 else "failure"
