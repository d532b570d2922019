// Who rolls, and the saved checks.

import { html, nothing } from "lit-html";
import { checkOf, gameOf } from "../../catalogue.js";
import { latestView } from "../../store/view.js";
import { button, iconLink, link, select } from "../../widgets/controls.js";
import { send } from "../commands.js";
import { inMidCheck, rollSaved } from "./actions.js";

const MOST_CHIPS = 6;

/** @param {CheckView} view */
function characters(view) {
  const { party, roller } = view;
  const { game } = checkOf(view.check);
  const sheets = `party?game=${game}${roller ? `&id=${encodeURIComponent(roller.id)}` : ""}`;
  if (!party.length) {
    const addSamples = () => send({ type: "add samples", game });
    return [
      link("Add characters", sheets, { icon: "users", kind: "chip" }),
      button("Try a sample party", addSamples, { icon: "sparkles", kind: "chip for-master" }),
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
  /** @param {Named | undefined} character */
  const chip = (character) =>
    button(character?.name ?? "No character", () => choose(character?.id), {
      kind: character?.id === roller?.id ? "chip" : "chip for-master",
      pressed: character?.id === roller?.id,
      disabled: inMidCheck(view),
    });
  const shown = party.filter(({ id }, index) => index < MOST_CHIPS || id === roller?.id);
  /** @type {[string, string][]} */
  const rest = party.slice(MOST_CHIPS).map(({ id, name }) => [id, name]);
  return html`${chip(undefined)}${shown.map(chip)}
    ${rest.length && !own ? select("More characters", [["", "More…"], ...rest], "", choose) : nothing}
    ${iconLink("pencil", "Sheet", sheets)}`;
}

/** @param {CheckView} view */
export function roster(view) {
  const { sheet } = gameOf(checkOf(view.check));
  if (!sheet && !view.saved.length) return nothing;
  return html`<div class="roster">
    ${view.owing.map((check) => link(`Settle ${checkOf(check).title}`, check, { kind: "chip owing" }))}
    ${sheet && characters(view)}
    ${view.saved.map((each) => button(each.name, () => rollSaved(each), { icon: "dices", kind: "chip saved" }))}
  </div>`;
}
