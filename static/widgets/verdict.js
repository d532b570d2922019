// A result, as the tray and the table view announce it.

import { html, nothing } from "lit-html";

/** A longer verdict, such as a list of totals, wraps. */
const MOST_IN_A_LINE = 18;

export const STRUCK = { undone: "Undone", replaced: "Corrected", abandoned: "Abandoned" };

/** @param {Entry} entry */
export function verdictView({ verdict, reason, changes, struck }) {
  if (!verdict) return struck ? html`<p class="stamp">${STRUCK[struck]}</p>` : nothing;
  const { length } = verdict.label;
  const letters = Math.min(length, Math.sqrt(length * MOST_IN_A_LINE));
  return html`<div class="result ${verdict.tone} ${struck ? "struck" : ""}">
    ${struck && html`<p class="stamp">${STRUCK[struck]}</p>`}
    <p class="verdict"><b style="--letters: ${letters}">${verdict.label}</b>
      ${verdict.detail && html`<span>${verdict.detail}</span>`}</p>
    <p class="reason">${reason}</p>
    ${changes.length ? html`<p class="changes">${changes.map(({ text }) => text).join(" · ")}</p>` : nothing}
  </div>`;
}
