from oddsbones.game import may, roll

def action(skill=2, opposition=2, fate_points=0, free_invokes=0):
    """Fate action"""
    dice, invoked = roll(4, [-1, 0, 1]), 0
    while fate_points or free_invokes:
        if fate_points and may("Invoke +2"):
            fate_points, invoked = fate_points - 1, invoked + 2
        elif fate_points and may("Invoke to reroll"):
            fate_points, dice = fate_points - 1, dice.reroll()
        elif free_invokes and may("Free +2"):
            free_invokes, invoked = free_invokes - 1, invoked + 2
        elif free_invokes and may("Free reroll"):
            free_invokes, dice = free_invokes - 1, dice.reroll()
        else:
            break
    shifts = dice.total() + skill + invoked - opposition
    if shifts <= 0:
        return "failure" if shifts else "tie", shifts
    return "success" if shifts < 3 else "success_with_style", shifts
