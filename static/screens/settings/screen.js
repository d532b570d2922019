// Preferences, offline use, backups and credits.

import { html, nothing } from "lit-html";
import { games, TOOL_HUE } from "../../catalogue.js";
import { needsHomeScreen, offlineStatus } from "../../platform/offline.js";
import { wakeLockProblem } from "../../platform/wake-lock.js";
import { prefer, preference } from "../../store/preferences.js";
import { field, icon, segments } from "../../widgets/controls.js";
import { backupCard } from "./backup.js";
import { campaignsCard } from "./campaigns.js";
import { linkCard } from "./links.js";

const THEMES = [
  { value: "auto", label: "Follow the device" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} usual
 */
function toggle(name, label, usual) {
  const on = preference(name, usual);
  return html`<button type="button" class="switch" role="switch" aria-checked=${on}
    @click=${() => prefer({ [name]: !on })}>${label}<span></span></button>`;
}

/** @returns {Page} */
export function settingsScreen() {
  const offline = offlineStatus();
  const body = html`<header class="heading"><h1>Settings</h1></header><div class="cards">
    <section class="card stack"><h2>At the table</h2>
      ${field(
        "Theme",
        segments("Theme", THEMES, preference("theme", "auto"), (theme) => prefer({ theme })),
      )}
      ${toggle("physical", "Use my own dice", false)}
      ${toggle("sound", "Sound", false)}
      ${toggle("vibration", "Vibration", false)}
      ${toggle("awake", "Keep the screen awake", true)}
      ${wakeLockProblem() && html`<p class="aside">${wakeLockProblem()}</p>`}
      ${toggle("shortcuts", "Keyboard shortcuts", true)}
      <p class="aside"><kbd>R</kbd> rolls, <kbd>U</kbd> undoes and <kbd>Shift</kbd>+<kbd>U</kbd> redoes. With your own dice, digits enter faces.</p>
    </section>
    <div class="stack">${campaignsCard()}${backupCard()}</div>
    <div class="stack">${linkCard()}
    <section class="card stack"><h2>Offline</h2>
      <p class="row">${icon(offline.ready ? "check" : "triangle-alert")}<span>${offline.sentence}</span></p>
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
