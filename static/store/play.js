// Sends commands to Python, stores what comes back, and keeps the view in step, whichever tab
// wrote last. One loop does it all, so commands take effect in the order that they were given.

import { ask, engineReady, Refusal, stopEngine } from "../engine/engine.js";
import { rollDice } from "../random.js";
import { complain, redraw, showProgress, state } from "../state.js";
import { campaigns, markOpen, otherTabs, readCampaigns } from "./campaigns.js";
import { Conflict, readRecords, revisionOf, write } from "./database.js";
import {
  endMigration,
  migrationOf,
  prepareMigration,
  showWriting,
  yieldMigration,
} from "./migration.js";
import { discard, doneElsewhere, outbox, post, rewrite } from "./outbox.js";
import { isRemote, remote } from "./remote.js";
import { storageFailed, unsaved, unsavedOf } from "./unsaved.js";
import { revisionShown, seenFor, showView } from "./view.js";

const MOST_SPARE_DICE = 20_000;

export const listeners = {
  /** A command has taken effect. @type {(effects: Effects, command: Command) => void} */
  done: () => {},
  /** @type {(last: string) => void} */
  migrated: () => {},
  /** There is a new view. */
  shown: () => {},
};

/** What Python holds, and the revision that storage has of it. */
let loaded = { campaign: "", engine: 0, revision: 0 };
/** @type {Seat | null} */
let seat = null;
/** The seat that the view is of, while it is current. @type {Seat | null} */
let seen = null;
/** @type {Promise<void> | null} */
let running = null;
let persistenceAsked = false;
/** What storage had, for when it can no longer be read. @type {Map<string, { rows: StoredRow[], places: number }>} */
const lastStored = new Map();

/** @param {string} campaign */
const holds = (campaign) => loaded.campaign === campaign && loaded.engine === state.engine.starts;
const nextQueued = () => outbox.find(({ ran, campaign }) => !ran && !isRemote(campaign));

export const viewIsDue = () =>
  Boolean(nextQueued()) || (!isRemote(campaigns.open) && (seen !== seat || !holds(campaigns.open)));
export const hasUnsavedWork = () => [...unsaved.values()].some((each) => !each.empty);

/** Whatever could not be stored is played again, on top of what storage has now. */
async function load(/** @type {string} */ campaign) {
  await prepareMigration(listeners.migrated);
  const next = { campaign, engine: state.engine.starts, revision: 0 };
  // Set first, so that news from another tab during the read asks for one more.
  loaded = next;
  seen = null;
  const stored = (await readRecords(campaign).catch(storageFailed)) ?? lastStored.get(campaign);
  if (stored) lastStored.set(campaign, stored);
  next.revision = revisionOf(stored?.rows.find((row) => row.collection === "head")?.record);
  unsaved.delete(campaign);
  const [pending, migration] = [unsavedOf(campaign), migrationOf(campaign)];
  if (migration) pending.add(migration);
  const rows = pending.over(stored?.rows ?? []);
  const { faults, ...repairs } = await ask("load", { campaign, rows, places: stored?.places ?? 0 });
  state.setAside.push(...faults);
  pending.add({ ...repairs, log: [] });
  for (const queued of outbox) if (queued.campaign === campaign) queued.ran = false;
  campaigns.logChanges += 1;
  await save(campaign);
}

/**
 * @param {string} campaign the one that Python holds
 * @returns {Promise<boolean>} false if another tab wrote first, so that it must be loaded again
 */
async function save(campaign) {
  const pending = unsavedOf(campaign);
  const { writes } = pending;
  const head = writes.rows.find((row) => row.collection === "head")?.record;
  if (head) campaigns.heads.set(campaign, head);
  if (pending.empty || state.storageProblem) return true;
  try {
    await write(campaign, writes, {
      revision: loaded.revision,
      onProgress: showWriting,
    });
  } catch (cause) {
    if (!(cause instanceof Conflict)) {
      storageFailed(cause);
      return true;
    }
    if (writes.migrates) await yieldMigration();
    loaded.campaign = "";
    return false;
  } finally {
    if (writes.migrates) showProgress(null);
  }
  if (writes.migrates) endMigration();
  if (head) loaded.revision = revisionOf(head);
  const { rows = [], places = 0 } = lastStored.get(campaign) ?? {};
  lastStored.set(campaign, { rows: pending.over(rows), places });
  unsaved.delete(campaign);
  for (const queued of outbox.filter((each) => each.campaign === campaign && each.ran)) {
    discard(queued);
  }
  otherTabs.postMessage(null);
  askToPersist(writes);
  return true;
}

/** Firefox asks the user, so this waits for something worth keeping. @param {Writes} writes */
function askToPersist({ rows, log }) {
  if (persistenceAsked || !(log.length || rows.some((r) => r.collection === "characters"))) return;
  persistenceAsked = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Draws dice for as long as Python is short of them. The stock doubles, so that long explosions
 * take few round trips.
 * @param {Command} command
 * @param {Seat} at
 */
async function effectsOf(command, at) {
  for (;;) {
    const reply = await ask("run", { command, seat: at });
    if (!("short" in reply)) return reply;
    const key = `${reply.short.low}:${reply.short.sides}`;
    const stock = command.dice[key] ?? [];
    const count = reply.short.count + Math.min(stock.length, MOST_SPARE_DICE);
    command.dice[key] = stock.concat(rollDice(count, reply.short));
  }
}

/**
 * @param {QueuedCommand} queued
 * @param {Seat} at
 */
async function run(queued, at) {
  const { campaign, command } = queued;
  const effects = await effectsOf(command, at);
  const pending = unsavedOf(campaign);
  pending.add(effects);
  // Dice show only once they are stored. A set-up shows at once, as the outbox has it meanwhile.
  const hasDice = effects.log.length || effects.rows.some((row) => row.collection === "trays");
  if (hasDice && !(await save(campaign))) return;
  queued.ran = true;
  if (effects.log.length) campaigns.logChanges += 1;
  if (campaign === campaigns.open) show(effects.view, at);
  if (!queued.told) listeners.done(effects, command);
  queued.told = true;
  if (!hasDice && !(await save(campaign))) return;
  if (unsavedOf(campaign).empty || !effects.rows.length) discard(queued);
  else {
    // It was accepted, so it must not count as stale when it is played again.
    command.revision = Number.MAX_SAFE_INTEGER;
    command.seen = undefined;
    rewrite(queued);
  }
  queued.settle?.(effects);
}

/**
 * @param {View} view
 * @param {Seat} at
 */
function show(view, at) {
  seen = at;
  showView(view);
  listeners.shown();
  redraw();
}

/** A command that is refused, or that stops the engine, is not tried again. @param {Seat} at */
async function step(at) {
  const queued = nextQueued();
  const campaign = queued?.campaign ?? campaigns.open;
  if (!holds(campaign)) return load(campaign);
  if (!queued) {
    const view = await ask("view", { seat: at });
    return campaign === campaigns.open && show(view, at);
  }
  if (doneElsewhere(queued)) {
    discard(queued);
    loaded.campaign = "";
    return queued.settle?.(undefined);
  }
  return run(queued, at).catch((problem) => {
    discard(queued);
    const cause = problem instanceof Refusal ? problem : new Error("That tap was not carried out.");
    (queued.refuse ?? complain)(cause);
    redraw();
  });
}

async function loop() {
  await engineReady();
  while (seat && viewIsDue() && state.engine.status === "ready") await step(seat);
}

/**
 * Resolves once all that was asked has been answered, or the engine has stopped.
 * @returns {Promise<void> | null}
 */
export function catchUp() {
  if (running || !seat || !viewIsDue() || state.engine.status === "failed") return running;
  running = loop().then(
    () => {
      running = null;
      return catchUp() ?? undefined;
    },
    (problem) => {
      running = null;
      loaded.campaign = "";
      // Trying again at once would fail again, so it takes a restart.
      if (state.engine.status === "ready") stopEngine(problem);
    },
  );
  return running;
}

/** A screen says where it looks each time that it is drawn. @param {Seat} wanted */
export function lookAt(wanted) {
  if (JSON.stringify(wanted) !== JSON.stringify(seat)) seat = wanted;
  if (isRemote(campaigns.open)) remote.link?.lookAt(wanted);
  catchUp();
}

/**
 * Resolves once the command is stored, and rejects if it is refused.
 * @param {Action} action
 * @param {{ campaign?: string, dice?: Stock, read?: number, from?: { ticket: Ticket, revision: number } }} [options]
 *   `read` is the revision of what the screen read from storage, which the view may lag behind.
 *   `from` is for a command that came from a player's device
 * @returns {Promise<{ id: string, effects?: Effects }>}
 */
export const request = (action, { campaign = campaigns.open, dice = {}, read = 0, from } = {}) =>
  new Promise((resolve, refuse) => {
    const more = from ?? (campaign === campaigns.open ? { seen: seenFor(action) } : {});
    const queued = post(campaign, Math.max(revisionShown(), read), action, dice, more);
    queued.settle = (effects, id = queued.command.id) => resolve({ id, effects });
    queued.refuse = refuse;
    redraw();
    catchUp();
  });

/** @param {string} campaign */
export function openCampaign(campaign) {
  markOpen(campaign);
  otherTabs.postMessage(null);
  redraw();
}

export async function startPlay() {
  await readCampaigns();
  otherTabs.onmessage = async () => {
    await readCampaigns();
    loaded.campaign = "";
    redraw();
  };
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}

/** @returns {Promise<boolean>} whether everything is stored now */
export async function saveAgain() {
  state.storageProblem = "";
  await readCampaigns();
  for (const queued of outbox) queued.ran = false;
  loaded.campaign = "";
  await catchUp();
  redraw();
  return !state.storageProblem;
}
