from oddsbones.game import may, roll

def pool(base=3, skill=2, gear=1, push=False, can_push=False):
    """Year Zero roll"""
    # Below 0, each 6 on a skill die cancels another 6.
    worth = -1 if skill < 0 else 1
    body, craft, tool = roll(base, 6, "base"), roll(abs(skill), 6, "skill"), roll(gear, 6, "gear")
    sixes = body.count(6) + worth * craft.count(6) + tool.count(6)
    pushed = push and sixes <= 0
    if can_push and not pushed and may("Push"):
        pushed = True
    if pushed:
        # The 6s stay, and so do the 1s of base and gear dice.
        body = roll(base - body.count(1, 6), 6, "base again")
        craft = roll(abs(skill) - craft.count(6), 6, "skill again")
        tool = roll(gear - tool.count(1, 6), 6, "gear again")
        sixes += body.count(6) + worth * craft.count(6) + tool.count(6)
    return ("success", sixes - 1) if sixes > 0 else "failure"
