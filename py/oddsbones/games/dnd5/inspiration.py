"""Inspiration: a reroll of any d20, paid from the sheet."""

from oddsbones.game.offered import Offered
from oddsbones.game.options import spending

INSPIRATION = Offered(
    "inspiration",
    "Reroll",
    choice="Spend Inspiration",
    allowance="inspiration",
    price=spending("inspiration", "Inspiration", "1 Inspiration"),
)
