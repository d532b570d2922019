from oddsbones.game import roll

def natural(advantage, disadvantage):
    dice = roll(1 if advantage == disadvantage else 2, 20)
    return dice.highest() if advantage else dice.lowest()

def check(modifier=3, dc=15, advantage=False, disadvantage=False):
    """D&D check"""
    return natural(advantage, disadvantage) + modifier >= dc

def attack(modifier=5, ac=15, advantage=False, disadvantage=False, critical_from=20,
           damage_dice=1, damage_die=8, damage_bonus=0, roll_damage=False):
    """D&D attack"""
    face = natural(advantage, disadvantage)
    critical = face >= critical_from
    if face == 1 or (face + modifier < ac and not critical):
        return "miss"
    damage = 0
    if roll_damage:
        dice = roll(damage_dice * (2 if critical else 1), damage_die, "damage")
        damage = max(0, dice.total() + damage_bonus)
    return "critical_hit" if critical else "hit", damage
