from oddsbones.game import roll

def move(stat=1):
    """Powered by the Apocalypse move"""
    total = roll(2, 6).total() + stat
    return "strong_hit" if total >= 10 else "weak_hit" if total >= 7 else "miss"
