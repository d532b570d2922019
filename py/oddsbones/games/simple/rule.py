from oddsbones.game import roll

# An Obstacle of 0 is Impossible. From 22 up, it stands for 2/x: 26 is 2/6.
CORE = [6, 5, 4, 3, 2, 2, 2, 2, 2, 2]
GRADUAL = [0, 9, 8, 7, 6, 6, 5, 4, 3, 2, 26, 25, 24, 23, 22]
OPPOSED = [[4, 4, 5, 5, 6, 6, 6, 6, 6, 6], [3, 4, 4, 4, 5, 5, 6, 6, 6, 6],
           [2, 3, 4, 4, 4, 4, 5, 5, 6, 6], [2, 3, 3, 4, 4, 4, 4, 4, 5, 5],
           [2, 2, 3, 3, 4, 4, 4, 4, 4, 4], [2, 2, 3, 3, 3, 4, 4, 4, 4, 4],
           [2, 2, 2, 3, 3, 3, 4, 4, 4, 4], [2, 2, 2, 3, 3, 3, 3, 4, 4, 4],
           [2, 2, 2, 2, 3, 3, 3, 3, 4, 4], [2, 2, 2, 2, 3, 3, 3, 3, 3, 4]]

def attempt(ob, edge, six_at_six, confirm, failed_reroll):
    if ob == 0:
        return "failure"
    dice = roll(2 if edge else 1, 6)
    face = dice.lowest() if edge < 0 else dice.highest()
    ob, second = (2, ob - 20) if ob > 20 else (ob, 0)
    if face == 1 and second:
        again = roll(1, 6, "reroll")
        if again.at_least(second):
            return "success"
        return "bane" if failed_reroll == "bane" or again.count(1) else "failure"
    if face == 6 and ob > 6:
        if not roll(1, 6, "follow_up").at_least(ob - 3):
            return "failure"
        confirmed = confirm == "follow_up" or (
            roll(1, 6, "confirm").count(6) and roll(1, 6, "confirm_follow_up").at_least(ob - 3))
        return "boon" if confirmed else "success"
    if face in (1, 6):
        return "bane" if face == 1 else six_at_six if ob == 6 else "boon"
    return "failure" if face < ob else "complication" if face == ob else "success"

def look_up(row, value, first):
    """A value past the table's end reads as that end."""
    return row[max(0, min(value - first, len(row) - 1))]

def unopposed_obstacle(rv, modifier, table):
    row, first = (CORE, 1) if table == "core" else (GRADUAL, -4)
    return look_up(row, rv + modifier, first)

def opposed_obstacle(instigator, target, modifier):
    return look_up(look_up(OPPOSED, instigator + modifier, 1), target, 1)

def unopposed(rv=3, modifier=0, table="core", favour=0, peril=0,
              six_at_six="boon", confirm="again", failed_reroll="final"):
    """Unopposed Simple Check"""
    ob = unopposed_obstacle(rv, modifier, table)
    return attempt(ob, favour - peril, six_at_six, confirm, failed_reroll)

def opposed(instigator=4, target=4, modifier=0, favour=0, peril=0,
            six_at_six="boon", confirm="again", failed_reroll="final"):
    """Opposed Simple Check"""
    ob = opposed_obstacle(instigator, target, modifier)
    return attempt(ob, favour - peril, six_at_six, confirm, failed_reroll)

def obstacle(ob=4, favour=0, peril=0, six_at_six="boon", confirm="again", failed_reroll="final"):
    """Simple Check against an Obstacle"""
    return attempt(ob, favour - peril, six_at_six, confirm, failed_reroll)
