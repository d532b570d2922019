from oddsbones.game import roll

BOOST = ["", "", "success", "success advantage", "advantage advantage", "advantage"]
ABILITY = ["", "success", "success", "success success", "advantage", "advantage",
           "success advantage", "advantage advantage"]
PROFICIENCY = ["", "success", "success", "success success", "success success", "advantage",
               "success advantage", "success advantage", "success advantage",
               "advantage advantage", "advantage advantage", "triumph"]
SETBACK = ["", "", "failure", "failure", "threat", "threat"]
DIFFICULTY = ["", "failure", "failure failure", "threat", "threat", "threat", "threat threat",
              "failure threat"]
CHALLENGE = ["", "failure", "failure", "failure failure", "failure failure", "threat", "threat",
             "failure threat", "failure threat", "threat threat", "threat threat", "despair"]

def net_successes(dice):
    return dice.count("success", "triumph") - dice.count("failure", "despair")

def net_advantages(dice):
    return dice.count("advantage") - dice.count("threat")

def check(ability=2, proficiency=1, boost=0, difficulty=2, challenge=0, setback=0):
    """Genesys check"""
    pool = [roll(proficiency, PROFICIENCY, "proficiency"), roll(ability, ABILITY, "ability"),
            roll(boost, BOOST, "boost"), roll(challenge, CHALLENGE, "challenge"),
            roll(difficulty, DIFFICULTY, "difficulty"), roll(setback, SETBACK, "setback")]
    successes, advantages = 0, 0
    for dice in pool:
        successes += net_successes(dice)
        advantages += net_advantages(dice)
    return "success" if successes > 0 else "failure", advantages
