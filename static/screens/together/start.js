// Starting a table, with the host's broker or with one that the game master names.

import { html, nothing } from "lit-html";
import { query } from "../../engine/query.js";
import { complain, state } from "../../state.js";
import { readLocal, writeLocal } from "../../store/local.js";
import { hostsNotice, readBroker, relayFrom } from "../../sync/brokers.js";
import { start } from "../../sync/session.js";
import { button, textForm } from "../../widgets/controls.js";
import { setParams } from "../navigation.js";
import { linkCard } from "../settings/links.js";

/** Not a preference, since those go into backups and an address may hold a password. */
const BROKER = "broker";

/** @param {string} typed */
async function startWith(typed) {
  const relay = readBroker(typed);
  writeLocal(BROKER, relay);
  await start(relay, { site: location.href, relay });
}

/** @param {Awaited<ReturnType<typeof hostsNotice>>} notice */
function startHere({ relay = "", site }) {
  const theirs = site ?? location.href;
  const reached = { site: theirs, relay: relayFrom(relay, theirs) };
  return start(relayFrom(relay, location.href), reached).catch(complain);
}

export function startScreen() {
  const { value: notice, pending } = query("table notice", null, hostsNotice);
  if (!notice || pending) return nothing;
  if (state.route.params.has("start")) {
    setParams({ start: null });
    if (notice.relay) startHere(notice);
  }
  const broker = html`<p>Devices find each other through a broker, which passes on messages that it cannot read. Name any MQTT broker that takes WebSockets.</p>
    ${textForm("Broker’s address (wss://…)", "Start", startWith, { start: readLocal(BROKER) ?? "", inputMode: "url" })}
    <p class="aside">With a laptop on the room’s Wi-Fi you need none, and no internet: run <code>oddsbones serve --table --host 0.0.0.0</code> and open the address that it prints.</p>`;
  return html`<div class="cards">
    <section class="card stack"><h2>Run the game</h2>
      <p>Each player rolls on their own phone, and everyone sees the result. This device keeps the campaign, and its secrets.</p>
      ${notice.relay ? button("Start a table", () => startHere(notice), { kind: "primary" }) : broker}
    </section>
    ${linkCard("Join a table", "Scan the game master’s code with the camera, or paste their link here.")}
  </div>`;
}
