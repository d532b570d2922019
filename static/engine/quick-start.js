// The page's side of the snapshot: whether to trust the one that is kept, and when to make one.

import { state } from "../state.js";
import { discardSnapshot, findSnapshot } from "./snapshot.js";

const QUIET_MS = 3000;
/** Chromium stores compiled WebAssembly once it has compiled none for two seconds. */
const LINGER_MS = 10_000;
/** One start may be cut short by a reload. More in a row look like a crash of the whole tab. */
const MOST_UNFINISHED = 2;
const UNFINISHED = `oddsbones unfinished starts ${location.pathname}`;

/**
 * @param {(count: number) => number} change
 * @returns {number} the new count, or none where storage is blocked or full
 */
function countUnfinished(change) {
  try {
    const count = change(Number(localStorage.getItem(UNFINISHED)));
    if (count) localStorage.setItem(UNFINISHED, String(count));
    else localStorage.removeItem(UNFINISHED);
    return count;
  } catch {
    return 0;
  }
}

/** Whether the next worker will find a snapshot. If so, the start counts as unfinished for now. */
export async function beginQuickStart() {
  if (!(await findSnapshot())) return false;
  if (countUnfinished((count) => count + 1) <= MOST_UNFINISHED) return true;
  await abandonQuickStart();
  return false;
}

export function endQuickStart() {
  countUnfinished(() => 0);
}

export async function abandonQuickStart() {
  await discardSnapshot();
  endQuickStart();
}

let timer = 0;
let busyWorkers = 0;
/** Once a visit is enough: a device that cannot make or keep one should not go on trying. */
let tried = false;

/** The worker lives on until its compiled code is stored. @returns {Promise<boolean>} whether it worked */
function runMaker() {
  const maker = new Worker(new URL("make-snapshot.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    /** @param {boolean} kept */
    const end = (kept) => {
      setTimeout(() => maker.terminate(), kept ? LINGER_MS : 0);
      resolve(kept);
    };
    maker.onerror = () => end(false);
    maker.onmessage = ({ data }) => typeof data === "number" || end(data === "kept");
  });
}

async function makeIfMissing() {
  if (!self.caches || (await findSnapshot()) || busyWorkers || tried) return;
  // Compiled code is kept with the file that it came from, and later visits use the offline copy.
  if (state.offline === "preparing") return waitForQuiet();
  tried = true;
  // Chromium stores a script's compiled code only at its second load.
  if (await runMaker()) runMaker();
}

function waitForQuiet() {
  clearTimeout(timer);
  timer = setTimeout(makeIfMissing, QUIET_MS);
}

/**
 * Making a snapshot takes a core for a few seconds, so it waits until Python has answered, and
 * nobody has asked or touched anything for a while.
 * @template Result
 * @param {Promise<Result>} work
 */
export async function snapshotAfter(work) {
  busyWorkers++;
  const result = await work.finally(() => busyWorkers--);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, waitForQuiet, true);
  waitForQuiet();
  return result;
}
