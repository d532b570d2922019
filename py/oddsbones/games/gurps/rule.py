from oddsbones.game import may, roll

def better_of_two():
    second, third = roll(3, 6, "luck"), roll(3, 6, "luck")
    return min(second.total(), third.total())

def success_roll(skill=12, best_so_far=18, luck=False):
    """GURPS success roll"""
    total = min(roll(3, 6).total(), best_so_far)
    if luck and may("Use Luck"):
        total = min(total, better_of_two())
    if total <= max(4, min(skill - 10, 6)):
        return "critical_success"
    if total >= min(skill + 10, 17 if skill <= 15 else 18):
        return "critical_failure"
    return total <= min(skill, 16)
