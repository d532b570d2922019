from oddsbones.game import roll

def action(stat=2, momentum=0):
    """Ironsworn action roll"""
    own, challenge = roll(1, 6, "action"), roll(2, 10, "challenge")
    score = max(min(own.total() + stat, 10), momentum)
    beaten = challenge.at_most(score - 1)
    return ["miss", "weak_hit", "strong_hit"][beaten], challenge.largest_set() - 1
