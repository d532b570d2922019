// The last result, to be read from the far side of the table.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { latestEntry } from "../actions/log.js";
import { lastCheck } from "../actions/navigation.js";
import { rollInPlace } from "../actions/repeats.js";
import { checks, findGame, games, TOOL_HUE } from "../catalogue.js";
import { query } from "../engine/query.js";
import { state } from "../state.js";
import { button, link } from "../widgets/controls.js";
import { countDice, thrownDice } from "../widgets/dice.js";
import { verdictView } from "./verdict.js";

const MOST_DICE_SHOWN = 20;

/** @param {Entry} entry */
function result(entry) {
  const { character, label, title, groups } = entry;
  const summarised = countDice(groups) > MOST_DICE_SHOWN;
  return html`<p class="summary">${[character?.name, label || title].filter(Boolean).join(" · ")}</p>
    <div class="dice tumbling">${groups.map((group) => html`<div class="throw">${thrownDice(group, { summarised })}</div>`)}</div>
    ${verdictView(entry)}`;
}

/** @returns {Page} */
export function tableScreen() {
  const entry = query("latest", state.logChanges, latestEntry).value;
  const body = html`<div class="tray far">
    <h1 class="unseen">Table view</h1>
    <div role="status">${entry ? keyed(entry.id, result(entry)) : entry === null ? html`<p class="summary">The next roll shows here.</p>` : nothing}</div>
    <div class="chips">
      ${link("Back", lastCheck.any ?? games[0].checks[0].id, { icon: "x" })}
      ${entry && checks.has(entry.check) ? button("Roll again", () => rollInPlace(entry), { icon: "rotate-cw" }) : nothing}
    </div>
  </div>`;
  return {
    title: "Table view",
    hue: findGame(entry?.game ?? "")?.hue ?? TOOL_HUE,
    body,
    bare: true,
  };
}
