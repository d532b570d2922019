from oddsbones.game import roll

PASS_FROM = 6
LOCATIONS = {6: "defender_chooses", 7: "legs", 8: "torso", 9: "arms", 10: "head"}

def action(bonus_dice=0, modifier=0, rerolls=0, critical_from=12, reroll="check"):
    """Nechronica check"""
    count, fumbles = 1 + bonus_dice, 0
    for attempt in range(1 + rerolls):
        dice = roll(count, 10, "retry" if attempt else "")
        if dice.at_least(PASS_FROM - modifier):
            return "critical_success" if dice.at_least(critical_from - modifier) else "success"
        # Rerolling only the lowest die leaves any other result of 1 or less on the table.
        left = max(fumbles - 1, 0) if reroll == "die" else 0
        fumbles = left + dice.at_most(1 - modifier)
        count = 1 if reroll == "die" else count
    return "critical_failure" if fumbles else "failure"

def attack(modifier=0, rerolls=0):
    """Nechronica attack"""
    result = 0
    for attempt in range(1 + rerolls):
        result = roll(1, 10, "retry" if attempt else "").total() + modifier
        if result > 10:
            return "attacker_chooses", result - 10
        if result >= PASS_FROM:
            return LOCATIONS[result]
    return "critical_failure" if result <= 1 else "failure"
