from oddsbones.game import roll

def percentile(tens, units):
    """Both dice read their 10 as zero, and two zeros are 100."""
    return tens % 10 * 10 + units % 10 or 100

def level(result, skill):
    if result == 1:
        return "critical"
    if result >= (96 if skill < 50 else 100):
        return "fumble"
    if result > skill:
        return "failure"
    return "extreme" if result <= skill // 5 else "hard" if result <= skill // 2 else "regular"

def check(skill=50, bonus=0, luck=0):
    """Call of Cthulhu check"""
    tens, units = roll(1 + abs(bonus), 10, "tens"), roll(1, 10, "units")
    results = [percentile(ten, units.total()) for ten in tens.sorted()]
    result = min(results) if bonus >= 0 else max(results)
    return level(max(2, result - luck) if luck else result, skill)
