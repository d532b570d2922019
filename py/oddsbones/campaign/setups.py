"""Setting a check up."""

from oddsbones.campaign.kinds import Kind, rulings_of
from oddsbones.campaign.marks import items_of
from oddsbones.campaign.situations import situation_of, table_rulings
from oddsbones.campaign.state import kind_in, open_tray, present, roller_of, setup_of, table_of
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, GameTable, KeptSetup
from oddsbones.protocol.rolls import LINE, Picks, Settings, Situation
from oddsbones.referee import referee_of
from oddsbones.settings import Number
from oddsbones.words import plural

MOST_LABEL_LENGTH = 1000


def change(turn: Turn, setup: KeptSetup, name: str = "") -> None:
    """A change to the dice. The last result makes way for them, and a saved roll's name goes."""
    turn.emit({"type": "setup", "setup": {**setup, "name": name, "changed": turn.revision}})


def overrides(state: Campaign, kind: Kind, rulings: Settings) -> Settings:
    usual = table_rulings(state, kind)
    return {name: value for name, value in rulings.items() if value != usual[name]}


def set_settings(turn: Turn, action: commands.SetSettings) -> None:
    kind, setup = kind_in(turn.state, action["check"]), setup_of(turn.state, action["check"])
    given, _ = kind.split(kind.read(action["settings"]))
    picks = {name: picked for name, picked in setup["picks"].items() if name not in given}
    settings = {**setup["settings"], **given}
    changed = uncovered(turn, {**setup, "settings": settings, "picks": picks}, given)
    if changed != setup:
        change(turn, changed)


def uncovered(turn: Turn, setup: KeptSetup, given: Settings) -> KeptSetup:
    """A value that is given outright takes a secret's place, and never without a word."""
    kind = kind_in(turn.state, setup["check"])
    if not setup["secret"] or kind.secret not in given:
        return setup
    label = kind.declared[kind.secret].label
    turn.say(f"{label} {given[kind.secret]} takes the place of the hidden {label}.")
    return {**setup, "secret": None}


def open_setup(turn: Turn, action: commands.OpenSetup) -> None:
    """What the link leaves out is as usual. Who rolls, the label and the obstacle stay."""
    kind, before = kind_in(turn.state, action["check"]), setup_of(turn.state, action["check"])
    given, rulings = kind.split(kind.read(action["settings"]))
    now, starts = situation_of(turn.state, before), kind.starts()
    settings = {
        name: given.get(name, starts[name] if setting.required else setting.default)
        for name, setting in kind.declared.items()
        if not setting.ruling
    }
    setup: KeptSetup = {
        **uncovered(turn, before, given),
        "settings": settings,
        "picks": linked_picks(kind, before, now, settings, action["picks"]),
        "rulings": overrides(turn.state, kind, rulings),
    }
    then = situation_of(turn.state, setup)
    if then != now:
        change(turn, setup)
        if open_tray(turn.state, kind.id):
            turn.say("The link’s set-up comes next. This check is still in progress.")
    for name in settings:
        setting = kind.declared[name]
        if setting.required and name not in given and name in then["settings"]:
            turn.say(
                f"The link gives no {setting.label}, so that is {settings[name]}.", problem=True
            )
    for draw in kind.draws:
        wanted = settings[draw.setting]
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
        at_hand = [item["name"] for item in now["picks"].get(name, [])]
        if name in names and names[name] != at_hand:
            wanted = names[name] if draw.counted else names[name][: draw.most]
            picks[name] = [
                {"id": "", "kind": "", "name": each, "value": 0, "group": ""} for each in wanted
            ]
        elif name in setup["picks"] and (name in names or now["settings"][name] == settings[name]):
            picks[name] = setup["picks"][name]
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
    if not draw or not item or item["kind"] not in draw.kinds:
        raise InputError("That is no longer on the sheet.")
    picked = situation_of(turn.state, setup)["picks"].get(draw.setting, [])
    picked = [other for other in picked if other["id"] != item["id"]]
    if action["picked"]:
        others = [p for p in picked if draw.counted or (draw.summed and p["kind"] != item["kind"])]
        picked = [*others, item]
    setting = kind.declared[draw.setting]
    if draw.counted and isinstance(setting, Number) and len(picked) > setting.high:
        raise InputError(f"{setting.label}: {setting.high} at most. Drop one first.")
    change(turn, {**setup, "picks": {**setup["picks"], draw.setting: picked}})


def member(turn: Turn, game: str, who: str | None) -> str | None:
    character = present(turn.state, who)
    if who and (not character or character["game"] != game):
        raise InputError("That character is no longer in the party.")
    return who


def choose_rival(turn: Turn, action: commands.ChooseRival) -> None:
    rival = member(turn, kind_in(turn.state, action["check"]).game, action["who"])
    change(turn, {**setup_of(turn.state, action["check"]), "rival": rival})


def seat_roller(turn: Turn, game: str, who: str | None) -> None:
    table = table_of(turn.state, game)
    if who != table["roller"]:
        set_table(turn, game, {**table, "roller": who, "changed": turn.revision})


def choose_roller(turn: Turn, action: commands.ChooseRoller) -> None:
    seat_roller(turn, action["game"], member(turn, action["game"], action["who"]))


def describe(turn: Turn, action: commands.Describe) -> None:
    setup = setup_of(turn.state, action["check"])
    label = action.get("label", setup["label"])
    obstacle = action.get("obstacle", setup["obstacle"])
    if max(len(label), len(obstacle)) > MOST_LABEL_LENGTH:
        raise InputError(f"A label or an obstacle has at most {MOST_LABEL_LENGTH:,} characters.")
    turn.emit({"type": "setup", "setup": {**setup, "label": label, "obstacle": obstacle}})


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
        if name in setup["rulings"] and kind_in(turn.state, setup["check"]).game == game:
            others = {key: value for key, value in setup["rulings"].items() if key != name}
            turn.emit({"type": "setup", "setup": {**setup, "rulings": others}})


def set_gauge(turn: Turn, action: commands.SetGauge) -> None:
    game = action["game"]
    set_table(turn, game, {**table_of(turn.state, game), "gauge": action["rung"]})


def set_played(turn: Turn, action: commands.SetPlayed) -> None:
    game = action["game"]
    set_table(turn, game, {**table_of(turn.state, game), "played": action["played"]})


def line_of(turn: Turn) -> str:
    return str(setup_of(turn.state, LINE)["settings"]["text"])


def set_line(turn: Turn, text: str) -> None:
    set_settings(turn, {"type": "set", "check": LINE, "settings": {"text": text}})


def press_button(turn: Turn, action: commands.PressButton) -> None:
    from oddsbones.notation.edits import press  # The parser waits until it is wanted.

    set_line(turn, press(line_of(turn), action["button"]))


def aim(turn: Turn, action: commands.Aim) -> None:
    from oddsbones.notation import Test, parse
    from oddsbones.referee.line_odds import aimed

    set_line(turn, aimed(parse(line_of(turn)), Test(action["relation"], int(action["total"]))))
