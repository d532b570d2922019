// A meter is scaled, since a moving width would lay the page out again in every frame.

import { html } from "lit-html";

/** A chance on its track. @param {number} p */
export const meter = (p) => html`<span class="meter"><span style="scale: ${p} 1"></span></span>`;
