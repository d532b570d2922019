// Buttons, chips, folds and fields.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";
import { icons } from "#built";
import { messageOf, redraw, state, toggle } from "../state.js";

/** @typedef {{ icon?: string, kind?: string, pressed?: boolean, disabled?: boolean }} Look */

/** @param {string} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${unsafeSVG(icons[name])}</svg>`;

/**
 * @param {Markup} label
 * @param {() => unknown} run
 * @param {Look} [look]
 */
export const button = (label, run, { icon: name, kind = "", pressed, disabled } = {}) =>
  html`<button type="button" class="button ${kind}" aria-pressed=${pressed ?? nothing}
    ?disabled=${disabled} @click=${() => run()}>${name && icon(name)}<span>${label}</span></button>`;

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} run
 * @param {Look} [look]
 */
export const iconButton = (name, label, run, { kind = "quiet", disabled } = {}) =>
  html`<button type="button" class="button square ${kind}" aria-label=${label} title=${label}
    ?disabled=${disabled} @click=${() => run()}>${icon(name)}</button>`;

/**
 * @param {Markup} label
 * @param {string} address
 * @param {Look} [look]
 */
export const link = (label, address, { icon: name, kind = "" } = {}) =>
  html`<a class="button ${kind}" href="#/${address}">${name && icon(name)}<span>${label}</span></a>`;

/** @type {(name: string, label: string, address: string) => Markup} */
export const iconLink = (name, label, address) =>
  html`<a class="button square quiet" href="#/${address}" aria-label=${label} title=${label}>${icon(name)}</a>`;

/**
 * @param {string} label
 * @param {{ label: string, address: string, current: boolean }[]} links
 */
export const tabs = (label, links) =>
  html`<nav class="segments" aria-label=${label}>${links.map(
    (each) =>
      html`<a href="#/${each.address}" aria-current=${each.current ? "page" : nothing}>${each.label}</a>`,
  )}</nav>`;

/**
 * @template Choice
 * @param {string} label
 * @param {{ value: Choice, label: string }[]} options
 * @param {Choice} chosen
 * @param {(value: Choice) => unknown} choose
 */
export const segments = (label, options, chosen, choose) =>
  html`<div class="segments" role="group" aria-label=${label}>${options.map(
    (option) =>
      html`<button type="button" aria-pressed=${option.value === chosen}
        @click=${() => choose(option.value)}>${option.label}</button>`,
  )}</div>`;

/**
 * A control under its caption.
 * @param {Markup} caption
 * @param {Markup} control
 */
export const field = (caption, control, kind = "") =>
  html`<div class="field ${kind}"><span class="caption">${caption}</span>${control}</div>`;

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * @param {string} label
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export const select = (label, options, chosen, choose) =>
  html`<select aria-label=${label} @change=${(/** @type {Event} */ e) => choose(inputOf(e).value)}>
    ${options.map(
      ([value, text]) =>
        html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
    )}</select>`;

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => unknown} onInput
 */
export const textBox = (label, text, onInput, placeholder = label) =>
  html`<input type="text" dir="auto" autocomplete="off" aria-label=${label} placeholder=${placeholder}
    .value=${live(text)} @input=${(/** @type {Event} */ e) => onInput(inputOf(e).value)}>`;

/**
 * A refusal shows beside the field, which keeps what was typed.
 * @param {HTMLInputElement} input
 * @param {(text: string) => unknown} take
 */
async function offerText(input, take) {
  const typed = input.value;
  try {
    await take(typed);
    return true;
  } catch (problem) {
    // The page may have been drawn again meanwhile, with the name that still stands.
    await Promise.resolve().then(redraw);
    input.value = typed;
    input.setCustomValidity(messageOf(problem));
    input.reportValidity();
    input.addEventListener("input", () => input.setCustomValidity(""), { once: true });
    return false;
  }
}

/**
 * One field and its button.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} take may throw, to refuse the text
 */
export function textForm(label, action, take, { start = "", inputMode = "text" } = {}) {
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (inputOf(event).firstElementChild);
    const typed = input.value;
    // A second tap or Enter may come before the first is answered.
    if (input.dataset.sent === typed) return;
    input.dataset.sent = typed;
    if ((await offerText(input, take)) && input.value === typed) input.value = "";
    delete input.dataset.sent;
  };
  return html`<form class="joined" @submit=${submit}>
    <input type="text" dir="auto" autocomplete="off" inputmode=${inputMode} aria-label=${label}
      placeholder=${label} .value=${start}>
    <button class="button">${action}</button>
  </form>`;
}

/**
 * A name that is edited where it stands.
 * @param {string} label
 * @param {string} name
 * @param {(text: string) => unknown} rename may throw, to refuse the text
 */
export function nameBox(label, name, rename) {
  /** @param {Event} event */
  const onChange = async (event) => {
    const input = inputOf(event);
    if (await offerText(input, rename)) return;
    // A refused name stays to be mended, but only until the field is left.
    const restore = () => {
      if (!input.validity.customError) return;
      input.setCustomValidity("");
      input.value = name;
    };
    input.addEventListener("blur", restore, { once: true });
  };
  return html`<input type="text" class="name-box" dir="auto" autocomplete="off" aria-label=${label}
    .value=${name} @change=${onChange}>`;
}

/**
 * Its body is drawn only while it is open.
 * @param {string} key
 * @param {string} title
 * @param {() => Markup} body
 * @param {number} [changed] how many settings inside are not as usual
 */
export function fold(key, title, body, changed = 0, kind = "") {
  const open = state.opened.has(key);
  /** @param {Event} event */
  const onClick = (event) => {
    const whole = inputOf(event).parentElement;
    toggle(key);
    if (!open) requestAnimationFrame(() => whole?.scrollIntoView({ block: "nearest" }));
  };
  return html`<div class="fold ${kind} ${open ? "open" : ""}">
    <button type="button" aria-expanded=${open} @click=${onClick}>
      <span>${title}</span>${changed ? html`<span class="count">${changed} set</span>` : nothing}
      ${icon("chevron-down")}
    </button>
    ${open ? html`<div class="fold-body">${body()}</div>` : nothing}
  </div>`;
}

/**
 * @param {string} name
 * @param {string} title
 * @param {Markup} body
 */
export const emptyState = (name, title, body) =>
  html`<div class="empty">${icon(name)}<h2>${title}</h2>${body}</div>`;

/** @param {string[]} notes */
export const noteList = (notes) =>
  notes.length
    ? html`<ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>`
    : nothing;
