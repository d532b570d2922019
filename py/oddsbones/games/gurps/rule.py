from oddsbones.game import roll

def success_roll(skill=12):
    """GURPS success roll"""
    total = roll(3, 6).total()
    if total <= max(4, min(skill - 10, 6)):
        return "critical_success"
    if total >= min(skill + 10, 17 if skill <= 15 else 18):
        return "critical_failure"
    return total <= min(skill, 16)
