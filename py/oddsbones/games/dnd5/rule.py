from oddsbones.game import doubled, roll

def natural(advantage, disadvantage, lucky):
    dice = roll(1 if advantage == disadvantage else 2, 20)
    if lucky and dice.count(1):
        # One 1 is thrown again. With two dice, the other one stays.
        again = roll(1, 20, "lucky").total()
        if advantage == disadvantage:
            return again
        return max(again, dice.highest()) if advantage else min(again, dice.highest())
    return dice.highest() if advantage else dice.lowest()

def check(modifier=3, dc=15, advantage=False, disadvantage=False, extra="", lucky=False):
    """D&D check"""
    face = natural(advantage, disadvantage, lucky)
    return face + modifier + (roll(extra, "extra") if extra else 0) >= dc

def attack(modifier=5, ac=15, advantage=False, disadvantage=False, critical_from=20,
           extra="", lucky=False, damage="",
           damage_dice=1, damage_die=8, damage_bonus=0, roll_damage=False):
    """D&D attack"""
    face = natural(advantage, disadvantage, lucky)
    critical = face >= critical_from
    if face == 1:
        return "miss"
    if not critical and face + modifier + (roll(extra, "extra") if extra else 0) < ac:
        return "miss"
    dealt = 0
    if roll_damage and damage:
        dealt = roll(doubled(damage) if critical else damage, "damage")
    elif roll_damage:
        dice = roll(damage_dice * (2 if critical else 1), damage_die, "damage")
        dealt = dice.total() + damage_bonus
    return "critical_hit" if critical else "hit", max(0, dealt)

def death_save():
    """D&D death save"""
    face = roll(1, 20).total()
    if face == 1 or face == 20:
        return "revived" if face == 20 else "double_failure"
    return "success" if face >= 10 else "failure"
