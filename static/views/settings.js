// Preferences, offline use, backups and credits.

import { html, nothing } from "lit-html";
import { games, TOOL_HUE } from "../catalogue.js";
import { needsHomeScreen } from "../platform/offline.js";
import { fact, state } from "../state.js";
import { setFact } from "../store/mirror.js";
import { field, icon, segments } from "../widgets/controls.js";
import { backupCard } from "./backup.js";

const THEMES = [
  { value: "auto", label: "Follow the device" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];
const OFFLINE = {
  ready: "Ready for offline use. Everything works with no network.",
  preparing: "Getting ready for offline use…",
  unavailable:
    "The app will not work offline here. That takes HTTPS, and a window that is not private.",
  failed:
    "The app will not work offline: its download was cut short, or cleared. Reload with a network to fetch it.",
};

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} usual
 */
function preference(name, label, usual) {
  const on = fact(`pref:${name}`, usual);
  return html`<button type="button" class="switch" role="switch" aria-checked=${on}
    @click=${() => setFact(`pref:${name}`, !on)}>${label}<span></span></button>`;
}

/** @returns {Page} */
export function settingsScreen() {
  const body = html`<header class="heading"><h1>Settings</h1></header><div class="cards">
    <section class="card stack"><h2>At the table</h2>
      ${field(
        "Theme",
        segments("Theme", THEMES, fact("pref:theme", "auto"), (theme) =>
          setFact("pref:theme", theme),
        ),
      )}
      ${preference("physical", "Use my own dice", false)}
      ${preference("sound", "Sound", false)}
      ${preference("vibration", "Vibration", false)}
      ${preference("awake", "Keep the screen awake", true)}
      ${preference("shortcuts", "Keyboard shortcuts", true)}
      <p class="aside"><kbd>R</kbd> rolls and <kbd>U</kbd> undoes. With your own dice, digits enter faces.</p>
    </section>
    <div class="stack">${backupCard()}
    <section class="card stack"><h2>Offline</h2>
      <p class="row">${icon(state.offline === "ready" ? "check" : "triangle-alert")}<span>${OFFLINE[state.offline]}</span></p>
      ${needsHomeScreen() ? html`<p>Tap Share, then <b>Add to Home Screen</b>, and play from there. Otherwise Safari may erase the app and your log after a week without a visit. The Home Screen app starts empty, so take your data along in a backup.</p>` : nothing}
    </section></div>
    <section class="card stack"><h2>About</h2>
      <p>Oddsbones is unofficial. No game’s makers have endorsed it, and you need their books to play.</p>
      <ul class="notes">${games.map(({ credit }) => (credit ? html`<li>${credit}</li>` : nothing))}</ul>
      <a class="button" href="licences.txt" target="_blank">Licences</a>
    </section>
  </div>`;
  return { title: "Settings", hue: TOOL_HUE, body };
}
