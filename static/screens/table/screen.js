// The latest roll, to be read from the far side of the table.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { findGame, TOOL_HUE } from "../../catalogue.js";
import { latestView } from "../../store/view.js";
import { button, link } from "../../widgets/controls.js";
import { felt } from "../../widgets/dice/felt.js";
import { rollAgain } from "../check/actions.js";
import { progressOf, sceneOf } from "../check/tray.js";
import { send } from "../commands.js";
import { follow, lastCheck } from "../navigation.js";

/** @param {TrayView} latest */
function result(latest) {
  const { character, player, label, title } = latest.entry;
  return html`<p class="summary">${[(character ?? player)?.name, label || title].filter(Boolean).join(" · ")}</p>
    <div class="felt">${felt({ ...sceneOf(latest), captioned: true })}</div>${progressOf(latest)}`;
}

/** Stays here, unless the check needs more than a tap. @param {Entry} entry */
async function rollInPlace(entry) {
  const done = await rollAgain(entry);
  if (done?.effects?.view.latest?.entry.id !== done?.id) follow(done);
}

/** @param {TrayView} latest */
function nextMove({ entry, need }) {
  const { check, source } = entry;
  if (!need) return button("Roll again", () => rollInPlace(entry), { icon: "rotate-cw" });
  if (source === "physical") return link("Enter the faces", check, { icon: "hand" });
  return button("Roll", () => send({ type: "roll", check, own: false }), { icon: "dices" });
}

/** @returns {Page} */
export function tableScreen() {
  const latest = latestView()?.latest;
  const body = html`<div class="tray far">
    <h1 class="unseen">Table view</h1>
    <div role="status">${latest ? keyed(latest.entry.id, result(latest)) : html`<p class="summary">The next roll shows here.</p>`}</div>
    <div class="chips">${link("Back", lastCheck(), { icon: "x" })}${latest ? nextMove(latest) : nothing}</div>
  </div>`;
  const hue = findGame(latest?.entry.game ?? "")?.hue ?? TOOL_HUE;
  return { title: "Table view", hue, body, bare: true, seat: { latest: true } };
}
