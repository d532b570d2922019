"""No second try at an obstacle, until the game master allows one."""

from oddsbones.campaign import history
from oddsbones.campaign.names import folded, tidy
from oddsbones.campaign.owners import setup_of
from oddsbones.campaign.situations import situation_in, situation_of
from oddsbones.campaign.state import game_state, info_in, roller_of
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol import commands
from oddsbones.protocol.records import BarLifted, Campaign, Entry, Named, Tray
from oddsbones.referee import referee_of


def attempt_of(check: str, who: Named | None, obstacle: str, approach: str | None) -> str | None:
    """Equal for two tries that the retry rule counts as the same."""
    if approach is None or not obstacle.strip():
        return None
    return "\n".join((check, who["id"] if who else "", folded(obstacle), folded(approach)))


def bars_on(state: Campaign, attempt: str | None) -> list[str]:
    """The ids of the entries that stop this try."""
    return [
        key
        for key, bar in (state["bars"].items() if attempt else ())
        if bar["attempt"] == attempt and bar["stands"] and not bar["lifted"]
    ]


def bars_now(state: Campaign, check: str, approach: str | None) -> list[str]:
    """The ids of the entries that forbid rolling the set-up on screen."""
    roller, obstacle = (
        roller_of(state, info_in(state, check).game),
        setup_of(state, check)["obstacle"],
    )
    return bars_on(state, attempt_of(check, roller, obstacle, approach))


def is_past(state: Campaign, tray: Tray) -> bool:
    """Whether the set-up or the roller has changed since this roll ended."""
    entry = tray["entry"]
    changed = (
        setup_of(state, entry["check"])["changed"],
        game_state(state, entry["game"])["changed"],
    )
    return not tray["need"] and max(changed) > tray["changed"]


def name_last_failure(tx: Transaction, check: str, obstacle: str) -> str:
    """Gives an obstacle that is typed just after a failure to that roll. Returns its id, or ""."""
    state, tray = tx.state, tx.state["trays"].get(check)
    if not tray or tray["need"] or not info_in(state, check).second_try or is_past(state, tray):
        return ""
    entry = tray["entry"]
    failed = entry["verdict"] and not entry["verdict"]["passed"] and not entry["struck"]
    unnamed = not entry["obstacle"] or setup_of(state, check).get("naming") == entry["id"]
    if not failed or not unnamed or entry.get("private"):
        return ""
    approach = referee_of(check).start(situation_in(state, entry)).approach
    attempt = attempt_of(check, entry["character"], obstacle, approach)

    def named(copy: Entry) -> Entry:
        return {**copy, "obstacle": tidy(obstacle), "attempt": attempt}

    if named(entry) != entry:
        tx.emit({"type": "logged", "entry": named(entry), "shown": False})
        history.rewrite(tx, entry["id"], named)
    return entry["id"]


def allow_retry(tx: Transaction, action: commands.AllowRetry) -> None:
    state, check = tx.state, action["check"]
    approach = referee_of(check).start(situation_of(state, setup_of(state, check))).approach
    bars = bars_now(state, check, approach)

    def lifting(lifted: bool) -> list[BarLifted]:
        return [{"type": "lifted", "id": key, "lifted": lifted} for key in bars]

    if bars:
        text = "the leave to try again"
        history.record(tx, check, text, undo=lifting(False), redo=lifting(True), rolls=bars)
