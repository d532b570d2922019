from oddsbones.game import roll

def action(skill=2, opposition=2, invoked=0):
    """Fate action"""
    shifts = roll(4, [-1, 0, 1]).total() + skill + invoked - opposition
    if shifts <= 0:
        return "failure" if shifts else "tie", shifts
    return "success" if shifts < 3 else "success_with_style", shifts
