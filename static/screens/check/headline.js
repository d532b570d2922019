// The one large figure.

import { html } from "lit-html";
import { openDialog, state } from "../../state.js";
import { meter } from "../../widgets/bars.js";

/** @param {Figure} figure */
const showExact = ({ text, exact }) =>
  openDialog(
    "The exact chance",
    () => html`<p class="exact">${exact}</p><p>That reads as ${text}.</p>`,
  );

/**
 * @param {string} caption
 * @param {Figure | null | undefined} chance
 * @param {NamedNumber} [expected]
 */
export function chanceHeadline(caption, chance, missing = "–", expected = undefined) {
  const loading = state.engine.status === "loading";
  return html`<button type="button" class="headline" title="Show the exact fraction" ?disabled=${!chance}
    @click=${() => chance && showExact(chance)}>
    <span class="caption">${loading ? "Loading the rules…" : caption}</span>
    <b data-testid="chance">${chance?.text ?? missing}</b>
    ${expected ? html`<small class="expected">${expected.label} <strong data-testid="expected">${expected.text}</strong></small>` : meter(chance?.p ?? 0)}
  </button>`;
}

/**
 * @param {string} caption
 * @param {string} text
 */
export const plainHeadline = (caption, text) =>
  html`<p class="headline"><span class="caption">${caption}</span> <b>${text}</b></p>`;
