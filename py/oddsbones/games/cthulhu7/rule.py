from oddsbones.game import choose, may, most, roll

PARTS = {"regular": 1, "hard": 2, "extreme": 5}
RANKS = {"fumble": 0, "failure": 0, "regular": 1, "hard": 2, "extreme": 3, "critical": 4}

def percentile(tens, units):
    """Both dice read their 10 as zero, and two zeros are 100."""
    return tens % 10 * 10 + units % 10 or 100

def level(result, skill, needed):
    if result == 1:
        return "critical"
    if result >= (96 if needed < 50 else 100):
        return "fumble"
    if result > needed:
        return "failure"
    return "extreme" if result <= skill // 5 else "hard" if result <= skill // 2 else "regular"

def reading(tens, units, bonus):
    results = [percentile(ten, units.total()) for ten in tens.sorted()]
    return min(results) if bonus >= 0 else max(results)

def luck_costs(result, skill, needed, luck):
    """The Luck that takes this result to each better level, of those that she can pay."""
    if level(result, skill, needed) == "fumble":
        return []
    limits = [skill // part for part in PARTS.values()]
    return [result - top for top in limits if 1 < top <= needed and 0 < result - top <= luck]

def check(skill=50, bonus=0, required="regular", can_push=False, luck=0):
    """Call of Cthulhu check"""
    needed = skill // PARTS[required]
    tens, units = roll(1 + abs(bonus), 10, "tens"), roll(1, 10, "units")
    result = reading(tens, units, bonus)
    if can_push and level(result, skill, needed) == "failure" and may("Push the roll"):
        result = reading(tens.reroll(), units.reroll(), bonus)
    elif luck and luck_costs(result, skill, needed, luck) and may("Spend Luck"):
        spent = choose(luck_costs(result, skill, needed, luck), "Luck to spend")
        luck, result = luck - spent, result - spent
    return level(result, skill, needed)

def sanity_roll(sanity=50, pass_loss="0", fail_loss="1d6"):
    """Call of Cthulhu Sanity roll"""
    tens, units = roll(1, 10, "tens"), roll(1, 10, "units")
    reached = level(percentile(tens.total(), units.total()), sanity, sanity)
    if reached == "fumble":
        return "fumble", max(0, most(fail_loss))
    if reached == "failure":
        return "failure", max(0, roll(fail_loss, "loss"))
    return "success", max(0, roll(pass_loss, "loss"))

def opposed(skill=50, other=50):
    """Call of Cthulhu opposed roll"""
    tens, units = roll(1, 10, "tens"), roll(1, 10, "units")
    their_tens, their_units = roll(1, 10, "their tens"), roll(1, 10, "their units")
    own = RANKS[level(percentile(tens.total(), units.total()), skill, skill)]
    theirs = RANKS[level(percentile(their_tens.total(), their_units.total()), other, other)]
    if not own and not theirs:
        return "neither"
    lead = own - theirs or skill - other
    return "win" if lead > 0 else "lose" if lead < 0 else "tie"
