// Bars are scaled, since a moving width would lay the page out again in every frame.

import { html } from "lit-html";

const SLIVER = 0.015;

/**
 * Any share above 0 shows.
 * @param {number} share of the full length
 * @param {string} tone
 */
export const bar = (share, tone) =>
  html`<span class="bar ${tone}" style="scale: ${share && Math.max(share, SLIVER)} 1"></span>`;

/** A chance on its track. @param {number} p */
export const meter = (p) => html`<span class="meter"><span style="scale: ${p} 1"></span></span>`;
