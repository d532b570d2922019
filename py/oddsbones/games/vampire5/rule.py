from oddsbones.game import may, roll

def successes(ordinary, hungry):
    """Each pair of 10s is worth two more."""
    tens = ordinary.count(10) + hungry.count(10)
    return ordinary.at_least(6) + hungry.at_least(6) + tens // 2 * 2

def dice_pool(pool=6, hunger=1, difficulty=3, willpower=0):
    """Vampire test"""
    hungry = roll(min(hunger, pool), 10, "hunger")
    ordinary = roll(max(0, pool - hunger), 10, "ordinary")
    if willpower and pool > hunger and may("Spend Willpower"):
        willpower -= 1
        ordinary = ordinary.may_reroll(up_to=3)
    margin = successes(ordinary, hungry) - difficulty
    if margin < 0 and hungry.count(1):
        return "bestial_failure"
    if margin < 0:
        return "failure" if margin > -difficulty else "total_failure"
    if ordinary.count(10) + hungry.count(10) < 2:
        return "success", margin
    return "messy_critical" if hungry.count(10) else "critical", margin

def rouse():
    """Vampire Rouse check"""
    return roll(1, 10, "hunger").at_least(6) > 0
