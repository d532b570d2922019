"""The state of play, and the three pure functions that own it.

`decide` turns a command into events, `apply` turns an event into the next state, and `view` says
what a seat may see and do.
"""

from oddsbones.campaign.deciding import decide
from oddsbones.campaign.events import apply
from oddsbones.campaign.seat_views import view
from oddsbones.campaign.state import new_campaign

__all__ = ["apply", "decide", "new_campaign", "view"]
