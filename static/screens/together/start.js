// Starting a table: in one tap where the host names a broker, and otherwise in one of two ways.

import { html, nothing } from "lit-html";
import { query } from "../../engine/query.js";
import { complain, messageOf, redraw, state } from "../../state.js";
import { readLocal, writeLocal } from "../../store/local.js";
import { hostsNotice, readBroker, relayFrom, withLogin } from "../../sync/brokers.js";
import { tryBroker } from "../../sync/connection.js";
import { start } from "../../sync/session.js";
import { button, fold } from "../../widgets/controls.js";
import { problemNote } from "../../widgets/waiting.js";
import { setParams } from "../navigation.js";
import { linkCard } from "../settings/links.js";

/** Not a preference, since those go into backups and this may hold a password. */
const BROKER = "broker";

const attempt = { busy: false, problem: "" };

/** The first version kept the address alone. @returns {Record<string, string>} */
function lastLogin() {
  const kept = readLocal(BROKER);
  return typeof kept === "string" ? { address: kept } : Object(kept);
}

/** @param {SubmitEvent} event */
async function startWithLogin(event) {
  event.preventDefault();
  if (attempt.busy) return;
  const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
  const [address, name, password] = [...form.values()].map((value) => String(value).trim());
  Object.assign(attempt, { busy: true, problem: "" });
  redraw();
  try {
    const relay = withLogin(readBroker(address), name, password);
    await tryBroker(relay);
    writeLocal(BROKER, { address, name, password });
    await start(relay);
  } catch (problem) {
    attempt.problem = messageOf(problem);
  }
  attempt.busy = false;
  redraw();
}

function loginForm() {
  /** @type {(name: string, label: string, kind?: string) => Markup} */
  const box = (name, label, kind = "") =>
    html`<input type="text" class=${kind} name=${name} aria-label=${label} placeholder=${label} .value=${lastLogin()[name] ?? ""}
      inputmode=${kind ? "text" : "url"} autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false">`;
  return html`<form class="login" @submit=${startWithLogin}>
    ${box("address", "Address (wss://…)")}${box("name", "Name", "half")}${box("password", "Password", "half")}
    ${attempt.problem ? problemNote(attempt.problem) : nothing}
    <button class="button primary">${attempt.busy ? "Connecting…" : "Start"}</button>
  </form>`;
}

const inOneRoom = () =>
  html`<ol class="steps">
    <li>Put the laptop and the phones on the same Wi-Fi, or on one phone’s hotspot. It needs no internet.</li>
    <li>On the laptop, run this in the folder of Oddsbones: <code>python3 build.py serve --table --host 0.0.0.0</code></li>
    <li>In the page that opens, tap <b>Party</b> and <b>Start a table</b>. To bring this campaign, export it here and import it there, under Settings.</li>
  </ol>`;

const overTheInternet = () =>
  html`<ol class="steps">
    <li>Open an account with a service that passes messages between devices, such as EMQX Cloud or HiveMQ Cloud.</li>
    <li>There, make a name and a password for this alone. Your players’ link will hold them.</li>
    <li>Copy its WebSocket address, and enter all three here.</li>
  </ol>${loginForm()}`;

const terms = () =>
  html`<div class="stack"><p class="aside">Devices talk through an MQTT broker, over WebSockets. It passes on messages that it cannot read.
    The laptop runs one beside the site; with Oddsbones installed, the command is <code>oddsbones serve</code> with the same options.</p>
    <p class="aside">On the internet any broker for MQTT 3.1.1 will do, your own Mosquitto too. Its address looks like
    wss://broker.example:8884/mqtt. Leave the name and the password empty if it wants none.</p></div>`;

const WAYS = [
  { id: "room", label: "In one room, with a laptop", steps: inOneRoom },
  { id: "internet", label: "Over the internet", steps: overTheInternet },
];

function ways() {
  const chosen = state.route.params.get("way") ?? (lastLogin().address ? "internet" : "");
  const choices = WAYS.map(({ id, label }) =>
    button(label, () => setParams({ way: id }), { kind: "chip", pressed: id === chosen }),
  );
  return html`<div class="ways" role="group" aria-label="Where you play">${choices}</div>
    ${WAYS.find(({ id }) => id === chosen)?.steps()}${fold("table terms", "How it works", terms)}`;
}

export function startScreen() {
  const { value: notice, pending } = query("table notice", null, hostsNotice);
  if (!notice || pending) return nothing;
  const { relay } = notice;
  const startHere = () => relay && start(relayFrom(relay, location.href)).catch(complain);
  if (state.route.params.has("start")) {
    setParams({ start: null });
    startHere();
  }
  return html`<div class="cards starting">
    <section class="card stack"><h2>Run the game</h2>
      <p>Each player rolls on their own phone, and everyone sees the result. This device keeps the campaign, and its secrets.</p>
      ${relay ? button("Start a table", startHere, { kind: "primary" }) : ways()}
    </section>
    ${linkCard("Join a table", "Scan the game master’s code with the camera, or paste their link here.")}
  </div>`;
}
