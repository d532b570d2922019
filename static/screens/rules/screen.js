// A game on one page: its rules in short, its tables, its odds and its rulings.

import { html, nothing } from "lit-html";
import { findGame, games, rulingsOfGame } from "../../catalogue.js";
import { query } from "../../engine/query.js";
import { usualSettings } from "../../store/view.js";
import { button, fold, link } from "../../widgets/controls.js";
import { rulingSwitch } from "../../widgets/form.js";
import { lookupRows } from "../../widgets/lookup.js";
import { numberTable } from "../../widgets/numbers.js";
import { awaited } from "../../widgets/waiting.js";
import { tableRulings } from "../address.js";
import { send } from "../commands.js";
import { writeNewRule } from "../house/screen.js";
import { sweepRows, usualSweep } from "../lab/actions.js";
import { lastCheck } from "../navigation.js";

/** @param {Check} check */
function oddsTable(check) {
  const subject = {
    check: check.id,
    settings: usualSettings(check, true),
  };
  const sweep = query(`reference ${check.id}`, subject, (work) => usualSweep(subject, work));
  return awaited(sweep, (result) =>
    numberTable(`${check.title}: chance to pass`, sweepRows(result), true),
  );
}

/** @param {Check} check */
function source({ id, title, rule }) {
  if (!rule) return nothing;
  return fold(`source ${id}`, `${title}: the rule as code`, () => [
    html`<pre class="scroller" tabindex="0">${rule}</pre>`,
    button("Copy as a house rule", () => writeNewRule(rule), { icon: "feather" }),
  ]);
}

/**
 * @param {string} id
 * @returns {Page}
 */
export function rulesScreen(id) {
  const game = findGame(id) ?? games[0];
  const lookups = game.checks.flatMap((check) =>
    check.panels.flatMap(({ widgets }) => widgets.flatMap((w) => lookupRows(w, check) ?? [])),
  );
  const tables = new Map(lookups.map(({ title, rows }) => [title, rows]));
  const values = Object.assign({}, ...game.checks.map(tableRulings));
  const rulings = rulingsOfGame(game);
  const body = html`<header class="heading"><h1>${game.title}: the rules in short</h1><div class="heading-tools">
      ${button("Print", () => print(), { icon: "printer", kind: "quiet compact" })}
      ${link("Back to the dice", lastCheck(game), { icon: "dices", kind: "primary" })}
    </div></header>
    <article class="reference">
      <div class="card topics">${game.reference.map(({ title, text }) => html`<section><h2>${title}</h2><p>${text}</p></section>`)}</div>
      ${
        rulings.length
          ? html`<section class="card"><h2>Rulings</h2><div class="topics">${rulings.map((ruling) =>
              rulingSwitch(ruling, values[ruling.name], (value) =>
                send({ type: "ruling", game: id, name: ruling.name, value }),
              ),
            )}</div></section>`
          : nothing
      }
      <section class="card tables" aria-label="Tables and odds">
        ${[...tables].map(([title, rows]) => numberTable(title, rows, true))}${game.checks.filter(({ costed }) => !costed).map(oddsTable)}
      </section>
      <section class="card sources" aria-label="The rules as code">${game.checks.map(source)}</section>
      <p class="aside">An unofficial summary, by Oddsbones. ${game.credit}</p>
    </article>`;
  return { title: `${game.title} rules`, hue: game.hue, body };
}
