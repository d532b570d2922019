// Which campaigns this device has, and which one is open.

import { newId } from "../random.js";
import { readHeads } from "./database.js";
import { readLocal, STORAGE_NAME, writeLocal } from "./local.js";
import { storageFailed, unsaved } from "./unsaved.js";

export const campaigns = {
  /** The id of the one that is open. It has no head until something is done in it. */
  open: "",
  /** As stored, so any may be damaged. @type {Map<string, unknown>} */
  heads: new Map(),
  /** Counts changes to the open campaign's log. */
  logChanges: 0,
};

/** Tells other tabs that something was stored. */
export const otherTabs = new BroadcastChannel(STORAGE_NAME);

export const listCampaigns = () =>
  [...campaigns.heads].map(([id, head]) => ({
    id,
    name: String(Object(head).name ?? "Unnamed campaign"),
    deleted: Object(head).deleted === true,
  }));

/** @param {string} id */
export function markOpen(id) {
  campaigns.open = id;
  campaigns.logChanges += 1;
  writeLocal("campaign", id);
}

/** The first that is not deleted, or else a new one. */
export const anotherCampaign = () => listCampaigns().find(({ deleted }) => !deleted)?.id ?? newId();

/** All tabs have one campaign open, so that a reload never lands in another. */
export async function readCampaigns() {
  await readHeads().then((heads) => {
    campaigns.heads = heads;
    for (const [id, { writes }] of unsaved) {
      const head = writes.rows.find(({ collection }) => collection === "head")?.record;
      if (head) heads.set(id, head);
    }
  }, storageFailed);
  const chosen = readLocal("campaign") ?? campaigns.open;
  const deleted = Object(campaigns.heads.get(chosen)).deleted;
  markOpen(chosen && typeof chosen === "string" && !deleted ? chosen : anotherCampaign());
}
