"""What can help any d20: extra dice, luck, and Inspiration from the sheet."""

from oddsbones.game.offered import Offered
from oddsbones.game.options import spending
from oddsbones.layout import Chips, LineBox
from oddsbones.settings import LineSetting, Settings, Switch

BOONS: Settings = {
    "extra": LineSetting("Extra dice", owner="character"),
    "lucky": Switch("Lucky", owner="character"),
}
BOON_WIDGETS = (LineBox("extra", "1d4 for Bless, -1d4 for Bane"), Chips("lucky"))

INSPIRATION = Offered(
    "inspiration",
    "Reroll",
    choice="Spend Inspiration",
    allowance="inspiration",
    price=spending("inspiration", "Inspiration", "1 Inspiration"),
)
