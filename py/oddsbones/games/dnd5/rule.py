from oddsbones.game import doubled, may, roll

DEATH_SAVE_DC = 10

def d20s(advantage, disadvantage, lucky):
    dice = roll(1 if advantage == disadvantage else 2, 20)
    return dice.reroll(1, up_to=1) if lucky else dice

def check(modifier=3, dc=15, advantage=False, disadvantage=False, extra="", lucky=False,
          inspiration=0):
    """D&D check"""
    dice = d20s(advantage, disadvantage, lucky)
    bonus = modifier + (roll(extra, "extra") if extra else 0)
    if inspiration and may("Spend Inspiration"):
        inspiration -= 1
        dice = dice.reroll(up_to=1)
    return (dice.highest() if advantage else dice.lowest()) + bonus >= dc

def attack(modifier=5, ac=15, advantage=False, disadvantage=False, critical_from=20,
           extra="", lucky=False, damage="", damage_dice=1, damage_die=8, damage_bonus=0,
           inspiration=0, roll_damage=False):
    """D&D attack"""
    dice = d20s(advantage, disadvantage, lucky)
    bonus = modifier + (roll(extra, "extra") if extra else 0)
    if inspiration and may("Spend Inspiration"):
        inspiration -= 1
        dice = dice.reroll(up_to=1)
    face = dice.highest() if advantage else dice.lowest()
    critical = face >= critical_from
    if face == 1 or (not critical and face + bonus < ac):
        return "miss"
    dealt = 0
    if roll_damage and damage:
        dealt = roll(doubled(damage) if critical else damage, "damage")
    elif roll_damage:
        thrown = roll(damage_dice * (2 if critical else 1), damage_die, "damage")
        dealt = thrown.total() + damage_bonus
    return "critical_hit" if critical else "hit", max(0, dealt)

def death_save(modifier=0, advantage=False, disadvantage=False, extra="", lucky=False,
               inspiration=0):
    """D&D death save"""
    dice = d20s(advantage, disadvantage, lucky)
    bonus = modifier + (roll(extra, "extra") if extra else 0)
    if inspiration and may("Spend Inspiration"):
        inspiration -= 1
        dice = dice.reroll(up_to=1)
    face = dice.highest() if advantage else dice.lowest()
    if face == 1 or face == 20:
        return "revived" if face == 20 else "double_failure"
    return "success" if face + bonus >= DEATH_SAVE_DC else "failure"
