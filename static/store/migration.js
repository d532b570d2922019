// Makes a campaign of what format version 1 stored. The old records go in the transaction that
// stores the new ones, so an interruption loses nothing.

import { newId } from "../random.js";
import { showProgress, state } from "../state.js";
import { anotherCampaign, campaigns, markOpen, readCampaigns } from "./campaigns.js";
import { convert } from "./conversion.js";
import { readVersion1 } from "./database.js";
import { adoptPreferences } from "./preferences.js";
import { storageFailed, unsaved } from "./unsaved.js";

const TITLE = "Bringing your data up to date…";

let looked = false;
/** Held until it is stored. @type {{ campaign: string, writes: Writes } | null} */
let unstored = null;

/** @param {(last: string) => void} onMigrated gets the address that version 1 had open last */
export async function prepareMigration(onMigrated) {
  if (looked) return;
  const old = await readVersion1().catch(storageFailed);
  if (old) {
    const { rows, log, faults, preferences } = await convert(1, old, (done) =>
      showProgress(TITLE, done),
    ).finally(() => showProgress(null));
    if (campaigns.heads.has(campaigns.open)) markOpen(newId());
    unstored = { campaign: campaigns.open, writes: { rows, log, migrates: true } };
    state.setAside.push(...faults);
    adoptPreferences(preferences);
    onMigrated(String(preferences.last ?? ""));
  }
  looked = old !== undefined;
}

/** @param {string} campaign */
export const migrationOf = (campaign) => (unstored?.campaign === campaign ? unstored.writes : null);

/** Another tab was quicker, so its campaign is the one to open. */
export async function yieldMigration() {
  unsaved.delete(unstored?.campaign ?? "");
  unstored = null;
  await readCampaigns();
  if (!campaigns.heads.has(campaigns.open)) markOpen(anotherCampaign());
}

export const migrationIsHeld = () => unstored !== null;

export function endMigration() {
  unstored = null;
}

/** @param {number} done */
export const showWriting = (done) => showProgress(TITLE, done);
