from oddsbones.game import roll

TIMESCALES = {"encounter": 0, "danger": 1, "default": 2, "downtime": 3}

def edge(trained, talent, technical, advantages, disadvantages,
         cap_order, cap_technical, least_cap):
    """The dice that advantage adds, or disadvantage takes."""
    cap = max(trained, talent, technical if cap_technical else 0, least_cap)
    if cap_order == "cap_first":
        return min(advantages, cap) - min(disadvantages, cap)
    return max(-cap, min(advantages - disadvantages, cap))

def hits_needed(dc, reasonable_time, chosen_time, shift_dc):
    longer = TIMESCALES[chosen_time or reasonable_time] - TIMESCALES[reasonable_time]
    return max(0, dc - longer) if shift_dc else dc

def with_defiance(dice, passed):
    return ("success", dice.count(6)) if passed else ("failure", -dice.count(1))

def check(trained=1, talent=2, technical=0, extra_dice=0, advantages=0, disadvantages=0, dc=2,
          reasonable_time="default", chosen_time="", shift_dc=True, verdict="roll",
          cap_order="cancel_first", cap_technical=True, least_cap=1):
    """Defiant check"""
    pool = trained + talent + technical + extra_dice + edge(
        trained, talent, technical, advantages, disadvantages, cap_order, cap_technical, least_cap)
    needed = hits_needed(dc, reasonable_time, chosen_time, shift_dc)
    if verdict != "roll":
        return verdict == "succeed"
    if needed == 0 or pool <= 0:
        return needed == 0
    dice = roll(pool, 6)
    return with_defiance(dice, dice.at_least(4) >= needed)

def opposed(trained=1, talent=2, technical=0, extra_dice=0, advantages=0, disadvantages=0,
            defender_dice=3, ties="offender",
            cap_order="cancel_first", cap_technical=True, least_cap=1):
    """Defiant opposed check"""
    pool = trained + talent + technical + extra_dice + edge(
        trained, talent, technical, advantages, disadvantages, cap_order, cap_technical, least_cap)
    if pool <= 0:
        return "failure"
    offence = roll(pool, 6, "offender")
    lead = offence.at_least(4) - roll(defender_dice, 6, "defender").at_least(4)
    return with_defiance(offence, lead >= 0 if ties == "offender" else lead > 0)
