// Keeps the address bar up to date without filling the Back button with every tap.

// Safari throws after 100 rewrites in 30 seconds. This allows a burst, then two a second.
const BURST = 30;
const REFILL_MS = 500;

let allowance = BURST;
let refilled = 0;
let timer = 0;
/** @type {{ address: string, memo: unknown } | null} */
let unwritten = null;
/**
 * The address to write into this history entry when the user leaves it, if it differs.
 * @type {string | null}
 */
let parting = null;

function flush() {
  clearTimeout(timer);
  if (unwritten) history.replaceState(unwritten.memo, "", `#/${unwritten.address}`);
  unwritten = null;
}

/**
 * @param {string} address
 * @param {unknown} memo what a reload needs beyond the address
 * @param {string | null} [onLeaving]
 */
export function rewriteAddress(address, memo, onLeaving = null) {
  parting = onLeaving;
  const same = JSON.stringify(history.state) === JSON.stringify(memo);
  unwritten = same && location.hash === `#/${address}` ? null : { address, memo };
  if (!unwritten) return;
  allowance = Math.min(BURST, allowance + (performance.now() - refilled) / REFILL_MS);
  refilled = performance.now();
  clearTimeout(timer);
  if (allowance < 1) {
    timer = setTimeout(() => unwritten && rewriteAddress(address, memo, onLeaving), REFILL_MS);
    return;
  }
  allowance -= 1;
  flush();
}

function leave() {
  if (parting) unwritten = { address: parting, memo: unwritten?.memo ?? history.state };
  flush();
}
addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a[href^='#/']") : null;
  if (link && parting && link.getAttribute("href") !== `#/${parting}`) leave();
});

/** @param {string} address */
export function pushAddress(address) {
  leave();
  history.pushState(null, "", `#/${address}`);
}

/** The user has moved on, so a late rewrite would land on the wrong entry. */
export function forgetUnwrittenAddress() {
  unwritten = null;
  parting = null;
}

/** @param {string} address */
export const linkTo = (address, site = location.href) => new URL(`#/${address}`, site).href;
