"""Nechronica's Rules page."""

from oddsbones.game import Topic

REFERENCE = (
    Topic(
        "Action Checks",
        "Throw a d10 and add the modifier. A result of 6 or more succeeds, and one of 1 or less is "
        "a Critical Failure. Where a Critical Success begins is your table’s ruling, below.",
    ),
    Topic(
        "Bonus dice",
        "If the Necromancer agrees, up to three undamaged Parts or Fragments of Memory each add a "
        "die. Skills add none. One passing die is enough. If none passes, a single result of 1 or "
        "less makes the failure critical.",
    ),
    Topic(
        "Damage",
        "A Critical Failure that stands damages every Part that lent a die. Fragments are safe, "
        "and the Necromancer may waive it.",
    ),
    Topic(
        "Rerolls and Madness",
        "After any failure, put one Madness Point on a Fetter to roll again with the same "
        "modifier. A Fetter starts at 3 and holds 4; at 4 the Doll is in Madness. With every "
        "Fetter full, the failure stands.",
    ),
    Topic(
        "Attacks",
        "One d10. On 6 the defender picks the location; 7 hits the legs, 8 the torso, 9 the arms "
        "and 10 the head. From 11 the attacker picks, and adds one damage for each point over 10. "
        "By common practice, the defender then loses one Part of her choice at that location for "
        "each point of damage.",
    ),
    Topic(
        "Support and Hinder",
        "Both are declared once the dice have fallen. Support X raises the Check Result by X, and "
        "Hinder X lowers it. They stay in force for a reroll.",
    ),
    Topic(
        "Madness Checks",
        "Rolled like an Action Check. A failure puts one Madness Point on a Fetter with room. A "
        "Doll who must take one when all her Fetters are full is Broken-Hearted.",
    ),
    Topic(
        "Conversation Checks",
        "Name a sister and roll as for an Action Check. A success takes one point off your Fetter "
        "toward her. Nobody can make one toward a Broken-Hearted Doll.",
    ),
    Topic(
        "Where tables differ",
        "The effect of a Conversation Check, damage to Parts in it and in a Madness Check, and an "
        "attack’s damage follow common practice, which could not be checked against a rule text. "
        "Nothing goes on a Fetter or a target until you tap it. The next roll waits "
        "for that, or for you to waive it.",
    ),
)
