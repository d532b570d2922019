from oddsbones.game import may, roll

# With Edge, each 6 earns another die, this many times in a row at most.
MOST_EXTRA = 9

def thrown(dice, edge):
    """The hits, and whether there is a glitch."""
    throw = roll(dice + edge, 6)
    hits, glitch = throw.at_least(5), 2 * throw.count(1) > dice + edge
    sixes, waves = throw.count(6) if edge else 0, 0
    while sixes and waves < MOST_EXTRA:
        extra = roll(sixes, 6, "sixes")
        hits, sixes, waves = hits + extra.at_least(5), extra.count(6), waves + 1
    return hits, glitch

def judged(hits, glitch, limit, against, lead):
    """To succeed, the hits must be at least `lead` more than those `against`."""
    net = (min(hits, limit) if limit else hits) - against
    if net >= lead:
        return "success_glitch" if glitch else "success", net
    if glitch:
        return "failure_glitch" if hits else "critical_glitch", 0
    return "failure", 0

def success_test(dice=8, threshold=2, limit=0, edge=0, edge_points=0):
    """Shadowrun test"""
    hits, glitch = thrown(dice, edge)
    if edge_points and not edge and hits < dice and may("Second Chance"):
        edge_points -= 1
        hits += roll(dice - hits, 6, "second_chance").at_least(5)
    return judged(hits, glitch, 0 if edge else limit, threshold, 0)

def opposed(dice=8, defender_dice=6, limit=0, edge=0, edge_points=0):
    """Shadowrun opposed test"""
    if dice + edge == 0:
        return "failure"
    hits, glitch = thrown(dice, edge)
    defence = roll(defender_dice, 6, "defender").at_least(5)
    if edge_points and not edge and hits < dice and may("Second Chance"):
        edge_points -= 1
        hits += roll(dice - hits, 6, "second_chance").at_least(5)
    return judged(hits, glitch, 0 if edge else limit, defence, 1)
