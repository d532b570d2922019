from oddsbones.game import may, roll

DEGREES = ["critical_failure", "failure", "success", "critical_success"]

def step_reached(margin):
    return (margin > -10) + (margin >= 0) + (margin >= 10)

def check(modifier=7, dc=15, hero_points=0):
    """Pathfinder check"""
    die = roll(1, 20)
    if hero_points and may("Spend a Hero Point"):
        hero_points -= 1
        die = die.reroll()
    face = die.total()
    step = step_reached(face + modifier - dc) + (face == 20) - (face == 1)
    return DEGREES[max(0, min(step, 3))]

def flat(dc=11):
    """Pathfinder flat check"""
    return roll(1, 20).at_least(dc) > 0
