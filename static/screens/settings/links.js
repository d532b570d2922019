// Opens a link inside the app. On an iPad a link opens in Safari, whose storage is not the Home
// Screen app's.

import { html } from "lit-html";
import { textForm } from "../../widgets/controls.js";
import { go } from "../navigation.js";

/** @param {string} typed */
function openLink(typed) {
  const start = typed.indexOf("#/");
  if (start < 0) throw new Error("That is no link to Oddsbones: it lacks the part from “#/” on.");
  go(typed.slice(start + 2).trim());
}

export const linkCard = (
  title = "Open a link",
  purpose = "For a link that opened in the browser and not in this app.",
) =>
  html`<section class="card stack"><h2>${title}</h2>
    <p class="aside">${purpose}</p>
    ${textForm("Paste a link", "Open", openLink, { inputMode: "url" })}
  </section>`;
