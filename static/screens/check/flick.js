// A tap or a flick on the felt rolls, as the Roll button does.

import { html } from "lit-html";
import { aimThrow } from "../../widgets/dice/stage.js";
import { afterKeys } from "../commands.js";
import { roll } from "./actions.js";

const FLICK_PX = 24;
/** A second touch is ignored while the dice are still falling. */
const FALLING_MS = 600;

/** @type {PointerEvent | null} */
let grasp = null;
let lastThrow = -FALLING_MS;

/**
 * @param {CheckView} view
 * @param {boolean} able
 * @param {Markup} dice
 */
export function throwing(view, able, dice) {
  /** @param {PointerEvent} event */
  const take = (event) => {
    const onButton = /** @type {Element} */ (event.target).closest("button");
    grasp = able && !onButton && event.isPrimary && !event.button ? event : null;
    if (grasp) /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  };
  /** @param {PointerEvent} event */
  const release = ({ pointerId, clientX, clientY, timeStamp }) => {
    const from = grasp;
    grasp = null;
    if (from?.pointerId !== pointerId || timeStamp - lastThrow < FALLING_MS) return;
    lastThrow = timeStamp;
    const [x, y] = [clientX - from.clientX, clientY - from.clientY];
    if (Math.hypot(x, y) > FLICK_PX) aimThrow(x, y);
    afterKeys(() => roll(view));
  };
  return html`<div class="felt ${able ? "throwable" : ""}" @pointerdown=${take} @pointerup=${release}>${dice}<div class="prop"></div></div>`;
}
