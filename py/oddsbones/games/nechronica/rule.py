from oddsbones.game import may, roll

PASS_FROM = 6
LOCATIONS = {6: "defender_chooses", 7: "legs", 8: "torso", 9: "arms", 10: "head"}

def action(bonus_dice=0, modifier=0, rerolls=0, critical_from=12, reroll="check", madness=0):
    """Nechronica check"""
    dice = roll(1 + bonus_dice, 10)
    most = 1 if reroll == "die" else 1 + bonus_dice
    while madness and may("Reroll for a Madness Point"):
        madness -= 1
        dice = dice.reroll(up_to=most)
    for _ in range(rerolls):
        if not dice.at_least(PASS_FROM - modifier):
            dice = dice.reroll(up_to=most)
    if dice.at_least(PASS_FROM - modifier):
        return "critical_success" if dice.at_least(critical_from - modifier) else "success"
    return "critical_failure" if dice.at_most(1 - modifier) else "failure"

def struck(result):
    if result > 10:
        return "attacker_chooses", result - 10
    if result >= PASS_FROM:
        return LOCATIONS[result]
    return "critical_failure" if result <= 1 else "failure"

def attack(modifier=0, rerolls=0, madness=0):
    """Nechronica attack"""
    die = roll(1, 10)
    while madness and may("Reroll for a Madness Point"):
        madness -= 1
        die = die.reroll()
    for _ in range(rerolls):
        if die.total() + modifier < PASS_FROM:
            die = die.reroll()
    return struck(die.total() + modifier)
