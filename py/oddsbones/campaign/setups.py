"""Setting a check up."""

from oddsbones.campaign import retries
from oddsbones.campaign.house_games import game_in, rules_of
from oddsbones.campaign.kinds import HOUSE, Kind, rulings_of
from oddsbones.campaign.marks import items_of
from oddsbones.campaign.owners import (
    NO_VALUES,
    assigned,
    borrowed,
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
    is_in_play,
    is_readable,
    kind_in,
    open_tray,
    present,
    roller_of,
    stored_setup,
    table_of,
)
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.games import checks_of, find_game
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, GameTable, KeptCharacter, KeptSetup, Values
from oddsbones.protocol.rolls import LINE, Picks, Settings, Situation
from oddsbones.referee import referee_of
from oddsbones.settings import Number
from oddsbones.words import plural

MOST_LABEL_LENGTH = 1000


def change(turn: Turn, scene: KeptSetup, name: str = "", rulings: Settings | None = None) -> None:
    """A change to the dice. The last result makes way, and so do a borrowed name and rulings."""
    changed: KeptSetup = {**scene, "name": name, "rulings": rulings or {}, "changed": turn.revision}
    turn.emit({"type": "setup", "setup": changed})


def overrides(state: Campaign, kind: Kind, rulings: Settings) -> Settings:
    usual = table_rulings(state, kind)
    return {name: value for name, value in rulings.items() if value != usual[name]}


def set_settings(turn: Turn, action: commands.SetSettings) -> None:
    kind, setup = kind_in(turn.state, action["check"]), setup_of(turn.state, action["check"])
    given, _ = kind.split(kind.read(action["settings"]))
    now = situation_of(turn.state, setup)
    by_hand = {name: value for name, value in now["settings"].items() if name not in now["picks"]}
    if not given.items() <= by_hand.items():
        scene = uncovered(turn, stored_setup(turn.state, kind.id), given)
        change(turn, assigned(turn, scene, {"settings": given, "picks": {}}))


def uncovered(turn: Turn, setup: KeptSetup, given: Settings) -> KeptSetup:
    """A value that is given outright takes a secret's place, and never without a word."""
    kind = kind_in(turn.state, setup["check"])
    if not setup["secret"] or kind.secret not in given:
        return setup
    label = kind.declared[kind.secret].label
    turn.say(f"{label} {given[kind.secret]} takes the place of the hidden {label}.")
    return {**setup, "secret": None}


def open_setup(turn: Turn, action: commands.OpenSetup) -> None:
    """What the link leaves out is as usual, or the roller's own. Who rolls stays."""
    state, check = turn.state, action["check"]
    kind, before = kind_in(state, check), setup_of(state, check)
    given, rulings = kind.split(kind.read(action["settings"]))
    now, starts = situation_of(state, before), kind.starts()
    kept = owned_by(kind, "character") - named_ratings(kind) if roller_of(state, kind.game) else ()
    settings = {
        name: given.get(
            name, starts[name] if kind.declared[name].required else kind.declared[name].default
        )
        for name in starts
        if name in given or name not in kept
    }
    values: Values = {
        "settings": settings,
        "picks": linked_picks(kind, before, now, settings, action["picks"]),
    }
    scene = borrowed(state, uncovered(turn, stored_setup(state, check), given), values)
    foreign = overrides(state, kind, rulings)
    trial = Turn(state, turn.command)
    change(trial, scene, rulings=foreign)
    then = situation_of(trial.state, setup_of(trial.state, check))
    if then != now:
        change(turn, scene, rulings=foreign)
        if open_tray(turn.state, kind.id):
            turn.say("The link’s set-up comes next. This check is still in progress.")
    if "label" in action or "obstacle" in action:
        keep_words(turn, check, action.get("label"), action.get("obstacle"))
    for name in settings:
        setting = kind.declared[name]
        if setting.required and name not in given and name in then["settings"]:
            turn.say(
                f"The link gives no {setting.label}, so that is {settings[name]}.", problem=True
            )
    for draw in kind.draws:
        wanted = settings.get(draw.setting)
        if draw.counted and isinstance(wanted, int) and then["settings"][draw.setting] != wanted:
            label = kind.declared[draw.setting].label
            turn.say(f"{label} come from the sheet. The link asks for {plural(wanted, 'pick')}.")
    if kind.id == LINE:
        follow_command(turn, then)


def linked_picks(
    kind: Kind, setup: KeptSetup, now: Situation, settings: Settings, names: dict[str, list[str]]
) -> Picks:
    """The link's own picks, or else those at hand that come to the link's numbers."""
    picks: Picks = {}
    for draw in kind.draws:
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


def follow_command(turn: Turn, line: Situation) -> bool:
    """A line such as `3NC-1` opens that game's check."""
    try:
        target = referee_of(LINE).preview(line).get("opens")
    except InputError:  # The screen shows the mistake beside the line.
        return False
    if target:
        check, settings = target["check"], target["settings"]
        open_setup(turn, {"type": "open", "picks": {}, "check": check, "settings": settings})
        turn.emit({"type": "went", "check": check})
    return bool(target)


def pick_item(turn: Turn, action: commands.PickItem) -> None:
    kind, setup = kind_in(turn.state, action["check"]), setup_of(turn.state, action["check"])
    draw = next((draw for draw in kind.draws if draw.setting == action["setting"]), None)
    rival, roller = present(turn.state, setup["rival"]), roller_of(turn.state, kind.game)
    owner = draw and (rival if draw.rival else roller)
    item = owner and next((i for i in items_of(owner) if i["id"] == action["item"]), None)
    is_secret = turn.seat and owner and owner.get("foe")
    if not draw or not item or is_secret or not draw.takes(item["kind"], item["name"]):
        raise InputError("That is no longer on the sheet.")
    picked = situation_of(turn.state, setup)["picks"].get(draw.setting, [])
    picked = [other for other in picked if other["id"] != item["id"]]
    if action["picked"]:
        others = [p for p in picked if draw.counted or (draw.summed and p["kind"] != item["kind"])]
        picked = [*others, item]
    setting = kind.declared[draw.setting]
    if draw.counted and isinstance(setting, Number) and len(picked) > setting.high:
        raise InputError(f"{setting.label}: {setting.high} at most. Drop one first.")
    values: Values = {"settings": {}, "picks": {draw.setting: picked}}
    if not picked and not kind.fitting({draw.setting: 0}):  # No die has 0 sides.
        values = {"settings": {draw.setting: kind.starts()[draw.setting]}, "picks": {}}
    change(turn, assigned(turn, stored_setup(turn.state, kind.id), values))


def member(turn: Turn, game: str, who: str | None) -> str | None:
    character = present(turn.state, who)
    if who and (not character or character["game"] != game):
        raise InputError("That character is no longer in the party.")
    return who


def choose_rival(turn: Turn, action: commands.ChooseRival) -> None:
    rival = member(turn, kind_in(turn.state, action["check"]).game, action["who"])
    change(turn, {**stored_setup(turn.state, action["check"]), "rival": rival})


def start_picks(turn: Turn, kind: Kind, newcomer: KeptCharacter) -> None:
    """Where she has never picked, she starts with her own ratings of the names on screen."""
    own, shown = own_setup(newcomer, kind.id), setup_of(turn.state, kind.id)["picks"]
    unpicked = named_ratings(kind) - names_in(own)
    draws = (draw for draw in kind.draws if draw.setting in unpicked)
    found = {draw.setting: matching(newcomer, draw, shown.get(draw.setting, [])) for draw in draws}
    if picks := {name: items for name, items in found.items() if items}:
        values = overlaid(own, {"settings": {}, "picks": picks})
        keep_own(turn, newcomer, kind.id, values, own["move"])


def checks_in(state: Campaign, game: str) -> list[str]:
    """A house rule that nobody has set up is left out, and so need not be checked."""
    if not game.startswith(HOUSE):
        return [check.id for check in checks_of(find_game(game))]
    roller = roller_of(state, game)
    used = {*state["setups"], *(roller.get("setups", {}) if roller else ())}
    keys = (rule["id"] for rule in rules_of(state, game))
    return [key for key in keys if key in used and is_readable(state, key)]


def hand_over(turn: Turn, game: str, newcomer: KeptCharacter | None) -> None:
    """Ends what held for the last roller alone."""
    for check in checks_in(turn.state, game):
        kind, scene = kind_in(turn.state, check), stored_setup(turn.state, check)
        if newcomer:
            start_picks(turn, kind, newcomer)
        # A link's picks mean nothing to "No character", and wait for somebody to fill them.
        waiting = (
            named_ratings(kind) & {*scene["picks"]}
            if newcomer and not roller_of(turn.state, game)
            else set()
        )
        ended = waiting | (owned_by(kind, "roll") & names_in(scene))
        if ended or scene["name"] or scene["rulings"] or names_in(scene.get("lent", NO_VALUES)):
            change(turn, {**scene, **without(scene, ended), "lent": only(scene, waiting)})


def seat_roller(turn: Turn, game: str, who: str | None) -> None:
    """At a player's seat the roller is always their own character."""
    table = table_of(turn.state, game)
    if who != table["roller"] and not turn.seat:
        hand_over(turn, game, present(turn.state, who))
        set_table(turn, game, {**table, "roller": who, "changed": turn.revision})


def lend_screen(turn: Turn, game: str) -> None:
    """Gaining a first character is no reason for the numbers on screen to change."""
    for check in checks_in(turn.state, game):
        kind, scene = kind_in(turn.state, check), stored_setup(turn.state, check)
        lent = only(scene, owned_by(kind, "character"))
        if names_in(lent):
            turn.emit({"type": "setup", "setup": {**scene, "lent": lent}})


def seat_first_roller(turn: Turn, game: str, who: str) -> None:
    lend_screen(turn, game)
    set_table(turn, game, {**table_of(turn.state, game), "roller": who, "changed": turn.revision})


def choose_roller(turn: Turn, action: commands.ChooseRoller) -> None:
    """A roll of hers that has a debt comes back into its tray, with its other offers."""
    game, who = action["game"], member(turn, action["game"], action["who"])
    if who == table_of(turn.state, game)["roller"]:
        return
    seat_roller(turn, game, who)
    for debt in sorted(turn.state["debts"].values(), key=lambda debt: debt["entry"]["place"]):
        entry = debt["entry"]
        hers = entry["character"] and entry["character"]["id"] == debt["who"] == who
        if (
            hers
            and not open_tray(turn.state, entry["check"])
            and not is_in_play(turn.state, entry["id"])
        ):
            turn.emit({"type": "tray", "check": entry["check"], "tray": finished_tray(entry)})


def keep_words(
    turn: Turn, check: str, label: str | None, obstacle: str | None, naming: str = ""
) -> None:
    scene = stored_setup(turn.state, check)
    label = scene["label"] if label is None else label
    obstacle = scene["obstacle"] if obstacle is None else obstacle
    if max(len(label), len(obstacle)) > MOST_LABEL_LENGTH:
        raise InputError(f"A label or an obstacle has at most {MOST_LABEL_LENGTH:,} characters.")
    if (label, obstacle, naming) != (scene["label"], scene["obstacle"], scene.get("naming", "")):
        named: KeptSetup = {**scene, "label": label, "obstacle": obstacle, "naming": naming}
        turn.emit({"type": "setup", "setup": named})


def describe(turn: Turn, action: commands.Describe) -> None:
    check, obstacle = action["check"], action.get("obstacle")
    roll = "" if obstacle is None else retries.name_last_failure(turn, check, obstacle)
    keep_words(turn, check, action.get("label"), obstacle, roll if action.get("typing") else "")


def set_table(turn: Turn, game: str, table: GameTable) -> None:
    turn.emit({"type": "game", "game": game, "table": table})


def set_ruling(turn: Turn, action: commands.SetRuling) -> None:
    """The table's word also ends any other that came with a link."""
    game, name = action["game"], action["name"]
    if name not in rulings_of(game):
        raise InputError("This game has no such ruling.", field="name")
    table = table_of(turn.state, game)
    rulings = {**table["rulings"], name: rulings_of(game)[name].read(action["value"])}
    set_table(turn, game, {**table, "rulings": rulings})
    for setup in turn.state["setups"].values():
        if name in setup["rulings"] and game_in(turn.state, setup["check"]) == game:
            others = {key: value for key, value in setup["rulings"].items() if key != name}
            turn.emit({"type": "setup", "setup": {**setup, "rulings": others}})


def set_gauge(turn: Turn, action: commands.SetGauge) -> None:
    game = action["game"]
    set_table(turn, game, {**table_of(turn.state, game), "gauge": action["rung"]})


def set_played(turn: Turn, action: commands.SetPlayed) -> None:
    game = action["game"]
    set_table(turn, game, {**table_of(turn.state, game), "played": action["played"]})


def line_of(turn: Turn) -> str:
    return str(setup_of(turn.state, LINE)["settings"].get("text", ""))


def set_line(turn: Turn, text: str) -> None:
    set_settings(turn, {"type": "set", "check": LINE, "settings": {"text": text}})


def press_button(turn: Turn, action: commands.PressButton) -> None:
    from oddsbones.notation.edits import press  # The parser waits until it is wanted.

    set_line(turn, press(line_of(turn), action["button"]))


def aim(turn: Turn, action: commands.Aim) -> None:
    from oddsbones.notation import Test, parse
    from oddsbones.referee.line_odds import aimed

    set_line(turn, aimed(parse(line_of(turn)), Test(action["relation"], int(action["total"]))))
