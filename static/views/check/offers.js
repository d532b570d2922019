// What the player may do about a result: pay for a retry, waive harm, or try a new approach.

import { html, nothing } from "lit-html";
import { isBarred, liftBar, roller } from "../../actions/picks.js";
import { declineRetry, stepRequest, switchRuling, takeRetry, waive } from "../../actions/play.js";
import { LINE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { button } from "../../widgets/controls.js";

/** @type {(text: View, buttons: View) => View} */
const offer = (text, buttons) =>
  html`<div class="offer"><p>${text}</p><div class="chips">${buttons}</div></div>`;

/**
 * @param {Desk} desk
 * @param {Retry} retry
 */
function retryOffer(desk, retry) {
  const { name, price, chance, options, refusal, decline } = retry;
  const stop = decline && button("Stop here", () => declineRetry(desk, retry));
  if (refusal) return offer(refusal, stop);
  const ways = options.length
    ? options
    : [{ label: `Take the ${name.toLowerCase()}`, item: undefined }];
  return offer(
    html`<b>${name}</b> for ${price}: <b>${chance.text}</b> to pass.${options.length ? " Put it on:" : ""}`,
    [
      ways.map(({ label, item }) =>
        button(label, () => takeRetry(desk, retry, item), { icon: "rotate-cw" }),
      ),
      stop,
    ],
  );
}

/**
 * @param {Desk} desk
 * @param {Play} play
 */
function amendments(desk, play) {
  const moment = `${play.id} ${play.revision}`;
  const { retry, waivable, closeCall } = answer("step", stepRequest(play), moment).value ?? {};
  return [
    retry && retryOffer(desk, retry),
    waivable
      ? html`<div class="chips">${button("Waive the damage", () => waive(desk), { kind: "quiet" })}</div>`
      : nothing,
    closeCall &&
      offer(
        closeCall.text,
        button(closeCall.action, () => switchRuling(desk, closeCall)),
      ),
  ];
}

/**
 * @param {Desk} desk
 * @param {Preview | undefined} preview
 */
export function offers(desk, preview) {
  const { play, check, obstacle } = desk;
  const attempt = preview?.attempt;
  const open = play && !play.struck && check.id !== LINE && !play.typed?.length;
  const who = roller(check.game)?.name ?? "This check";
  return html`${open ? amendments(desk, play) : nothing}${
    attempt && isBarred(attempt)
      ? offer(
          html`<bdi>${who}</bdi> has failed on “${obstacle.trim()}”. No retry without:`,
          button(check.secondTry, () => liftBar(attempt)),
        )
      : nothing
  }`;
}
