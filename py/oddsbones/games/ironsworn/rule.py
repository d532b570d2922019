from oddsbones.game import may, roll

YES_FROM = {"almost_certain": 11, "likely": 26, "even": 51, "unlikely": 76, "small_chance": 91}

def against(challenge, score):
    beaten = challenge.at_most(score - 1)
    return ["miss", "weak_hit", "strong_hit"][beaten], challenge.largest_set() - 1

def action_score(face, stat, adds, momentum):
    """Negative momentum cancels an action die of its size."""
    return min((0 if face == -momentum else face) + stat + adds, 10)

def action(stat=2, adds=0, momentum=0, can_burn=False, can_reroll=False):
    """Ironsworn action roll"""
    own, challenge, burned = roll(1, 6, "action"), roll(2, 10, "challenge"), 0
    while can_burn or can_reroll:
        if can_reroll and may("Reroll dice"):
            can_reroll, own, challenge = False, own.may_reroll(), challenge.may_reroll()
        elif can_burn and may("Burn momentum"):
            can_burn, burned = False, momentum
        else:
            break
    return against(challenge, max(action_score(own.total(), stat, adds, momentum), burned))

def progress_roll(progress=5):
    """Ironsworn progress roll"""
    return against(roll(2, 10, "challenge"), progress)

def oracle(odds="even"):
    """Ironsworn oracle"""
    result = roll(1, 100).total()
    return "yes" if result >= YES_FROM[odds] else "no", int(result % 11 == 0 or result == 100)
