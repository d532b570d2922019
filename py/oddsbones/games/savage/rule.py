from oddsbones.game import roll

MOST_RAISES = 5

def aced(face, sides, enough, name):
    """A top face is thrown again and added, for as long as more could matter."""
    total = face
    while face == sides and total < enough:
        face = roll(1, sides, name).total()
        total += face
    return total

def trait(die=8, modifier=0, target=4, wild=True, confirm=False, steps_kept=0):
    """Savage Worlds trait roll"""
    own, extra = roll(1, die, "trait"), roll(int(wild), 6, "wild")
    if own.count(1) + extra.count(1) == 2:
        return "critical_failure"
    if confirm and not wild and own.count(1) and roll(1, 6, "confirm").count(1):
        return "critical_failure"
    enough = target - modifier + 4 * MOST_RAISES
    best = max(aced(own.total(), die, enough, "trait"), aced(extra.total(), 6, enough, "wild"))
    # A success is one step and each raise another. After a Benny, the better roll stands.
    raises = max((best + modifier - target) // 4, steps_kept - 1)
    return ("success", min(raises, MOST_RAISES)) if raises >= 0 else "failure"
