"""Setting a check up."""

from oddsbones.campaign import debts, retries
from oddsbones.campaign.check_info import HOUSE, CheckInfo, rulings_of
from oddsbones.campaign.house_games import game_in, rules_of
from oddsbones.campaign.marks import items_of
from oddsbones.campaign.owners import (
    NO_VALUES,
    assigned,
    borrowed,
    filled_by_sheet,
    keep_own,
    named_ratings,
    names_in,
    only,
    overlaid,
    own_setup,
    owned_by,
    setup_of,
    without,
)
from oddsbones.campaign.situations import matching, situation_of, table_rulings
from oddsbones.campaign.state import (
    finished_tray,
    game_state,
    info_in,
    is_in_play,
    is_readable,
    open_tray,
    present,
    roller_of,
    stored_setup,
)
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.games import checks_of, find_game
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, GameState, StoredCharacter, StoredSetup, Values
from oddsbones.protocol.rolls import LINE, Picks, Settings, Situation
from oddsbones.referee import referee_of
from oddsbones.settings import Number
from oddsbones.words import plural

MOST_LABEL_LENGTH = 1000


def change(
    tx: Transaction, scene: StoredSetup, name: str = "", rulings: Settings | None = None
) -> None:
    """Stores a change that affects the dice, and so makes the last roll `past`.

    A saved check's name and a link's rulings are cleared, unless they are given.
    """
    changed: StoredSetup = {**scene, "name": name, "rulings": rulings or {}, "changed": tx.revision}
    tx.emit({"type": "setup", "setup": changed})


def overrides(state: Campaign, info: CheckInfo, rulings: Settings) -> Settings:
    usual = table_rulings(state, info)
    return {name: value for name, value in rulings.items() if value != usual[name]}


def set_settings(tx: Transaction, action: commands.SetSettings) -> None:
    info, setup = info_in(tx.state, action["check"]), setup_of(tx.state, action["check"])
    given, _ = info.split(info.read(action["settings"]))
    now = situation_of(tx.state, setup)
    by_hand = {name: value for name, value in now["settings"].items() if name not in now["picks"]}
    if not given.items() <= by_hand.items():
        scene = with_secret_dropped(tx, stored_setup(tx.state, info.id), given)
        change(tx, assigned(tx, scene, {"settings": given, "picks": {}}))


def with_secret_dropped(tx: Transaction, setup: StoredSetup, given: Settings) -> StoredSetup:
    """Drops the secret, and says so, if `given` has a value for the hidden setting."""
    info = info_in(tx.state, setup["check"])
    if not setup["secret"] or info.secret not in given:
        return setup
    label = info.declared[info.secret].label
    tx.say(f"{label} {given[info.secret]} takes the place of the hidden {label}.")
    return {**setup, "secret": None}


def open_setup(tx: Transaction, action: commands.OpenSetup) -> None:
    """A setting that the link omits has its default, or the roller's value. The roller is
    unchanged."""
    state, check = tx.state, action["check"]
    info, before = info_in(state, check), setup_of(state, check)
    given, rulings = info.split(info.read(action["settings"]))
    now, starts = situation_of(state, before), info.starts()
    # A house rule's rating comes from her sheet with no tap, so it needs no default.
    reset = named_ratings(info) - filled_by_sheet(info)
    kept = owned_by(info, "character") - reset if roller_of(state, info.game) else ()
    settings = {
        name: given.get(
            name, starts[name] if info.declared[name].required else info.declared[name].default
        )
        for name in starts
        if name in given or name not in kept
    }
    values: Values = {
        "settings": settings,
        "picks": linked_picks(info, before, now, settings, action["picks"]),
    }
    scene = borrowed(state, with_secret_dropped(tx, stored_setup(state, check), given), values)
    foreign = overrides(state, info, rulings)
    trial = Transaction(state, tx.command)
    change(trial, scene, rulings=foreign)
    then = situation_of(trial.state, setup_of(trial.state, check))
    if then != now:
        change(tx, scene, rulings=foreign)
        if open_tray(tx.state, info.id):
            tx.say("The link’s set-up comes next. This check is still in progress.")
    if "label" in action or "obstacle" in action:
        keep_words(tx, check, action.get("label"), action.get("obstacle"))
    for name in settings:
        setting = info.declared[name]
        if setting.required and name not in given and name in then["settings"]:
            tx.say(f"The link gives no {setting.label}, so that is {settings[name]}.", problem=True)
    for draw in info.draws:
        wanted = settings.get(draw.setting)
        if draw.counted and isinstance(wanted, int) and then["settings"][draw.setting] != wanted:
            label = info.declared[draw.setting].label
            tx.say(f"{label} come from the sheet. The link asks for {plural(wanted, 'pick')}.")
    if info.id == LINE:
        follow_command(tx, then)


def linked_picks(
    info: CheckInfo,
    setup: StoredSetup,
    now: Situation,
    settings: Settings,
    names: dict[str, list[str]],
) -> Picks:
    """The picks that the link names, or else the current ones if they give the link's numbers."""
    picks: Picks = {}
    for draw in info.draws:
        name = draw.setting
        at_hand = now["picks"].get(name, [])
        agrees = name in names or now["settings"][name] == settings.get(name)
        if name in names and names[name] != [item["name"] for item in at_hand]:
            wanted = names[name] if draw.counted else names[name][: draw.most]
            picks[name] = [
                {"id": "", "kind": "", "name": each, "value": 0, "group": ""} for each in wanted
            ]
        elif agrees and (name in setup["picks"] or at_hand):
            picks[name] = setup["picks"].get(name, at_hand)
    return picks


def follow_command(tx: Transaction, line: Situation) -> bool:
    """A line such as `3NC-1` opens that game's check."""
    try:
        target = referee_of(LINE).preview(line).get("opens")
    except InputError:  # The screen shows the mistake beside the line.
        return False
    if target:
        check, settings = target["check"], target["settings"]
        open_setup(tx, {"type": "open", "picks": {}, "check": check, "settings": settings})
        tx.emit({"type": "went", "check": check})
    return bool(target)


def pick_item(tx: Transaction, action: commands.PickItem) -> None:
    info, setup = info_in(tx.state, action["check"]), setup_of(tx.state, action["check"])
    draw = next((draw for draw in info.draws if draw.setting == action["setting"]), None)
    rival, roller = present(tx.state, setup["rival"]), roller_of(tx.state, info.game)
    owner = draw and (rival if draw.rival else roller)
    item = owner and next((i for i in items_of(owner) if i["id"] == action["item"]), None)
    is_secret = tx.seat and owner and owner.get("foe")
    if not draw or not item or is_secret or not draw.takes(item["kind"], item["name"]):
        raise InputError("That is no longer on the sheet.")
    picked = situation_of(tx.state, setup)["picks"].get(draw.setting, [])
    picked = [other for other in picked if other["id"] != item["id"]]
    if action["picked"]:
        others = [p for p in picked if draw.counted or (draw.summed and p["kind"] != item["kind"])]
        picked = [*others, item]
    setting = info.declared[draw.setting]
    if draw.counted and isinstance(setting, Number) and len(picked) > setting.high:
        raise InputError(f"{setting.label}: {setting.high} at most. Drop one first.")
    values: Values = {"settings": {}, "picks": {draw.setting: picked}}
    if not picked and not info.fitting({draw.setting: 0}):  # No die has 0 sides.
        values = {"settings": {draw.setting: info.starts()[draw.setting]}, "picks": {}}
    change(tx, assigned(tx, stored_setup(tx.state, info.id), values))


def member(tx: Transaction, game: str, who: str | None) -> str | None:
    character = present(tx.state, who)
    if who and (not character or character["game"] != game):
        raise InputError("That character is no longer in the party.")
    return who


def choose_rival(tx: Transaction, action: commands.ChooseRival) -> None:
    rival = member(tx, info_in(tx.state, action["check"]).game, action["who"])
    change(tx, {**stored_setup(tx.state, action["check"]), "rival": rival})


def start_picks(tx: Transaction, info: CheckInfo, newcomer: StoredCharacter) -> None:
    """For a setting that she has never set, picks her ratings with the names that are on screen."""
    own, shown = own_setup(newcomer, info.id), setup_of(tx.state, info.id)["picks"]
    unpicked = named_ratings(info) - names_in(own)
    draws = (draw for draw in info.draws if draw.setting in unpicked)
    found = {draw.setting: matching(newcomer, draw, shown.get(draw.setting, [])) for draw in draws}
    if picks := {name: items for name, items in found.items() if items}:
        values = overlaid(own, {"settings": {}, "picks": picks})
        keep_own(tx, newcomer, info.id, values, own["move"])


def checks_in(state: Campaign, game: str) -> list[str]:
    """A game's checks, without house rules that nobody has set up, since checking one is slow."""
    if not game.startswith(HOUSE):
        return [check.id for check in checks_of(find_game(game))]
    roller = roller_of(state, game)
    used = {*state["setups"], *(roller.get("setups", {}) if roller else ())}
    keys = (rule["id"] for rule in rules_of(state, game))
    return [key for key in keys if key in used and is_readable(state, key)]


def release_roller(tx: Transaction, game: str, newcomer: StoredCharacter | None) -> None:
    """Clears the lent and one-roll values of the previous roller."""
    for check in checks_in(tx.state, game):
        info, scene = info_in(tx.state, check), stored_setup(tx.state, check)
        if newcomer:
            start_picks(tx, info, newcomer)
        # "No character" cannot use a link's picks, so they are lent to the first one chosen.
        waiting = (
            named_ratings(info) & {*scene["picks"]}
            if newcomer and not roller_of(tx.state, game)
            else set()
        )
        ended = waiting | (owned_by(info, "roll") & names_in(scene))
        if ended or scene["name"] or scene["rulings"] or names_in(scene.get("lent", NO_VALUES)):
            change(tx, {**scene, **without(scene, ended), "lent": only(scene, waiting)})


def set_roller(tx: Transaction, game: str, who: str | None) -> None:
    """At a player's seat the roller is always their own character."""
    stored = game_state(tx.state, game)
    if who != stored["roller"] and not tx.seat:
        release_roller(tx, game, present(tx.state, who))
        set_game_state(tx, game, {**stored, "roller": who, "changed": tx.revision})


def keep_shown_values(tx: Transaction, game: str) -> None:
    """Lends the values on screen to a seat's first character, so that the numbers do not change.

    A setting that her sheet fills without a tap is left out, or it would override her sheet.
    """
    for check in checks_in(tx.state, game):
        info, scene = info_in(tx.state, check), stored_setup(tx.state, check)
        filled = filled_by_sheet(info).difference(scene["picks"])
        lent = only(scene, owned_by(info, "character") - filled)
        if names_in(lent):
            tx.emit({"type": "setup", "setup": {**scene, "lent": lent}})


def set_first_roller(tx: Transaction, game: str, who: str) -> None:
    keep_shown_values(tx, game)
    set_game_state(tx, game, {**game_state(tx.state, game), "roller": who, "changed": tx.revision})


def choose_roller(tx: Transaction, action: commands.ChooseRoller) -> None:
    """If she owes a debt for a roll of her own, that roll returns to its tray."""
    game, who = action["game"], member(tx, action["game"], action["who"])
    if who == game_state(tx.state, game)["roller"]:
        return
    set_roller(tx, game, who)
    for debt in debts.oldest_first(tx.state):
        entry = debt["entry"]
        hers = entry["character"] and entry["character"]["id"] == debt["who"] == who
        if (
            hers
            and not open_tray(tx.state, entry["check"])
            and not is_in_play(tx.state, entry["id"])
        ):
            tx.emit({"type": "tray", "check": entry["check"], "tray": finished_tray(entry)})


def keep_words(
    tx: Transaction, check: str, label: str | None, obstacle: str | None, naming: str = ""
) -> None:
    scene = stored_setup(tx.state, check)
    label = scene["label"] if label is None else label
    obstacle = scene["obstacle"] if obstacle is None else obstacle
    if max(len(label), len(obstacle)) > MOST_LABEL_LENGTH:
        raise InputError(f"A label or an obstacle has at most {MOST_LABEL_LENGTH:,} characters.")
    if (label, obstacle, naming) != (scene["label"], scene["obstacle"], scene.get("naming", "")):
        named: StoredSetup = {**scene, "label": label, "obstacle": obstacle, "naming": naming}
        tx.emit({"type": "setup", "setup": named})


def describe(tx: Transaction, action: commands.Describe) -> None:
    check, obstacle = action["check"], action.get("obstacle")
    roll = "" if obstacle is None else retries.name_last_failure(tx, check, obstacle)
    keep_words(tx, check, action.get("label"), obstacle, roll if action.get("typing") else "")


def set_game_state(tx: Transaction, game: str, stored: GameState) -> None:
    tx.emit({"type": "game", "game": game, "state": stored})


def set_ruling(tx: Transaction, action: commands.SetRuling) -> None:
    """Also clears any value of this ruling that came with a link."""
    game, name = action["game"], action["name"]
    if name not in rulings_of(game):
        raise InputError("This game has no such ruling.", field="name")
    stored = game_state(tx.state, game)
    rulings = {**stored["rulings"], name: rulings_of(game)[name].read(action["value"])}
    set_game_state(tx, game, {**stored, "rulings": rulings})
    for setup in tx.state["setups"].values():
        if name in setup["rulings"] and game_in(tx.state, setup["check"]) == game:
            others = {key: value for key, value in setup["rulings"].items() if key != name}
            tx.emit({"type": "setup", "setup": {**setup, "rulings": others}})


def set_gauge(tx: Transaction, action: commands.SetGauge) -> None:
    game = action["game"]
    set_game_state(tx, game, {**game_state(tx.state, game), "gauge": action["rung"]})


def set_played(tx: Transaction, action: commands.SetPlayed) -> None:
    game = action["game"]
    set_game_state(tx, game, {**game_state(tx.state, game), "played": action["played"]})


def line_of(tx: Transaction) -> str:
    return str(setup_of(tx.state, LINE)["settings"].get("text", ""))


def set_line(tx: Transaction, text: str) -> None:
    set_settings(tx, {"type": "set", "check": LINE, "settings": {"text": text}})


def press_button(tx: Transaction, action: commands.PressButton) -> None:
    from oddsbones.notation.edits import press  # It loads the parser.

    set_line(tx, press(line_of(tx), action["button"]))


def aim(tx: Transaction, action: commands.Aim) -> None:
    from oddsbones.notation import Test, parse
    from oddsbones.referee.line_odds import aimed

    set_line(tx, aimed(parse(line_of(tx)), Test(action["relation"], int(action["total"]))))
