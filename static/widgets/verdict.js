// A result, as the tray and the table view announce it.

import { html, nothing } from "lit-html";

/** A longer verdict, such as a list of totals, wraps. */
const MOST_IN_A_LINE = 18;

export const STRUCK = { undone: "Undone", replaced: "Corrected", abandoned: "Abandoned" };

/** What a roll did to the sheets, with a repeat told once. @param {Pick<Entry, "changes">} entry */
export function changeWords({ changes }) {
  const texts = changes.map(({ text }) => text);
  return [...new Set(texts)].map((text) => {
    const times = texts.filter((other) => other === text).length;
    return times > 1 ? `${text}, ${times === 2 ? "twice" : `${times} times`}` : text;
  });
}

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
    ${changes.length ? html`<p class="changes">${changeWords({ changes }).join(" · ")}</p>` : nothing}
  </div>`;
}
