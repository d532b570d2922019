from oddsbones.game import roll

def die_read(pool):
    """The highest die, or 7 for two 6s. With no dice, the lower of two."""
    if pool <= 0:
        return roll(2, 6).lowest()
    dice = roll(pool, 6)
    return 7 if dice.count(6) > 1 else dice.highest()

def action(dice=2, bonus=0):
    """Blades in the Dark roll"""
    face = die_read(dice + bonus)
    if face >= 6:
        return "success" if face == 6 else "critical"
    return "partial" if face >= 4 else "failure"

def resistance(dice=2, bonus=0):
    """Blades in the Dark resistance roll"""
    face = die_read(dice + bonus)
    return "critical" if face == 7 else ("stress", 6 - face)
