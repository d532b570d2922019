from oddsbones.game import may, roll

def action(modifier=1, difficulty=15, advantage=0, can_reroll=False):
    """Daggerheart action roll"""
    hope, fear = roll(1, 12, "hope"), roll(1, 12, "fear")
    extra = roll(abs(advantage), 6, "advantage" if advantage > 0 else "disadvantage")
    if can_reroll and may("Reroll dice"):
        hope, fear = hope.may_reroll(), fear.may_reroll()
    lead = hope.total() - fear.total()
    if lead == 0:
        return "critical_success"
    if hope.total() + fear.total() + modifier + advantage * extra.total() >= difficulty:
        return "success_hope" if lead > 0 else "success_fear"
    return "failure_hope" if lead > 0 else "failure_fear"
