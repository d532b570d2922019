// What stands in for an answer that is slow, cancelled or refused.

import { html, nothing } from "lit-html";
import { state } from "../state.js";
import { button, icon } from "./controls.js";

/** @param {string} message */
export const problemNote = (message) =>
  html`<p class="problem" role="alert">${icon("triangle-alert")}<span>${message}</span></p>`;

/**
 * @template Result
 * @param {Query<Result>} query
 * @param {(result: Result) => Markup} show
 */
export function awaited(query, show) {
  if (query.value !== undefined) return show(query.value);
  // The banner tells of an engine that is loading or has failed.
  if (state.engine.status !== "ready") return nothing;
  if (query.error) return problemNote(query.error.message);
  if (query.cancelled) {
    return html`<div class="working"><p>Cancelled.</p>${button("Work it out", query.resume)}</div>`;
  }
  if (!query.slow) return nothing;
  return html`<div class="working"><p>Working out the exact odds…</p>
    <progress aria-label="Working out the odds" value=${query.progress || nothing}></progress>
    ${button("Cancel", query.cancel)}</div>`;
}
