// Who rolls, what is owed, a ruling from elsewhere, and the moves and saved checks.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { checkOf, gameOf, HOUSE } from "../../catalogue.js";
import { latestView } from "../../store/view.js";
import { button, iconLink, link, select } from "../../widgets/controls.js";
import { send } from "../commands.js";
import { allDebts, showDebts } from "../debts.js";
import { inMidCheck, rollSaved } from "./actions.js";

const MOST_CHIPS = 6;

/** @param {CheckView} view */
const savedChips = ({ saved }) =>
  saved.map((each) =>
    button(each.name, () => rollSaved(each), { icon: "dices", kind: "chip saved" }),
  );

/** The roller's moves stand beside her name, where a long party cannot push them out of sight. @param {CheckView} view */
function characters(view) {
  const { party, roller } = view;
  const { game } = checkOf(view.check);
  const sheets = `party?game=${game}${roller ? `&id=${encodeURIComponent(roller.id)}` : ""}`;
  if (!party.length) {
    const addSamples = () => send({ type: "add samples", game });
    return [
      savedChips(view),
      link("Add characters", sheets, { icon: "users", kind: "chip" }),
      game.startsWith(HOUSE)
        ? nothing
        : button("Try a sample party", addSamples, { icon: "sparkles", kind: "chip for-master" }),
    ];
  }
  const { own, roles = [] } = latestView() ?? {};
  const free = own ? roles.filter((role) => role.game === game) : [];
  if (free.length) {
    /** @param {Role} role */
    const take = ({ id, name }) =>
      button(`Play ${name}`, () => send({ type: "cast", seat: "", who: id }), { kind: "chip" });
    return free.map(take);
  }
  /** @param {string | undefined} id */
  const choose = (id) => send({ type: "choose", game, who: id || null });
  /** @param {Member | undefined} character */
  const chip = (character) =>
    button(character?.name ?? "No character", () => choose(character?.id), {
      kind: character?.id === roller?.id ? "chip" : "chip for-master",
      icon: character?.foe ? "swords" : undefined,
      pressed: character?.id === roller?.id,
      disabled: inMidCheck(view),
    });
  const shown = party.filter(({ id }, index) => index < MOST_CHIPS || id === roller?.id);
  /** @type {[string, string][]} */
  const rest = party.slice(MOST_CHIPS).map(({ id, name }) => [id, name]);
  const chips = [undefined, ...shown].map((each) => [
    chip(each),
    each?.id === roller?.id ? savedChips(view) : nothing,
  ]);
  return html`${chips}
    ${rest.length && !own ? select("More characters", [["", "More…"], ...rest], "", choose) : nothing}
    ${iconLink("pencil", "Sheet", sheets)}`;
}

/** The tray shows its own roll's debt. @param {CheckView} view */
function debtsChip({ check, tray }) {
  const { game } = checkOf(check);
  const inTray = tray?.offers.some(({ owed }) => owed) && tray.entry.id;
  const debts = allDebts().filter((debt) => debt.game === game);
  if (debts.every(({ id }) => id === inTray)) return nothing;
  return button(`${debts.length} to settle`, () => showDebts(game), { kind: "chip owing" });
}

/**
 * A tap restores the table's own ruling.
 * @param {CheckView} view
 */
function foreignRulings({ check, settings, foreign }) {
  const { game, settings: declared } = checkOf(check);
  return Object.entries(foreign).map(([name, value]) => {
    const { label, options } = declared[name];
    const chosen = options?.find((option) => option.value === settings[name])?.label;
    const text = html`Not this table’s ruling: <span class="unseen">${label}, </span>${chosen}`;
    const drop = () => latestView()?.own || send({ type: "ruling", game, name, value });
    return button(text, drop, { icon: "x", kind: "chip owing" });
  });
}

/** For each row, what it held and its width when it was last scrolled. @type {WeakMap<Element, string>} */
const revealed = new WeakMap();

/**
 * Scrolls the roller's name out from under the row's end, once, and with it her first saved check.
 * @type {(row: Element, view: CheckView) => void}
 */
function revealRoller(row, { roller, saved }) {
  const owing = row.querySelector(".owing");
  const shown = `${roller?.id} ${saved.length} ${!owing} ${row.clientWidth}`;
  if (revealed.get(row) === shown) return;
  revealed.set(row, shown);
  const name = row.querySelector("[aria-pressed=true]");
  // What is owed stands at the row's start, and the roller next to it.
  if (owing) row.scrollLeft = 0;
  if (!name || owing) return;
  const last = row.querySelector(".saved") ?? name;
  const { left, right } = row.getBoundingClientRect();
  const end = row.querySelector(":scope > .square")?.getBoundingClientRect().left ?? right;
  const hidden = last.getBoundingClientRect().right - end;
  row.scrollLeft += Math.min(Math.max(hidden, 0), name.getBoundingClientRect().left - left);
}

/** @param {CheckView} view */
export function roster(view) {
  const { sheet } = gameOf(checkOf(view.check));
  const foreign = foreignRulings(view);
  if (!sheet && !view.saved.length && !foreign.length) return nothing;
  const reveal = ref((row) => row && requestAnimationFrame(() => revealRoller(row, view)));
  return html`<div class="roster" ${reveal}>
    ${foreign}${debtsChip(view)}
    ${sheet ? characters(view) : savedChips(view)}
  </div>`;
}
