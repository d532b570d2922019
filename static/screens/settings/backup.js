// Exports everything, and says what a backup holds before any of it comes in.

import { html, nothing } from "lit-html";
import { closeDialog, complain, dismiss, openDialog, showProgress, tell } from "../../state.js";
import { addCampaign, exportBackup, openIsBlank, readBackup } from "../../store/backup.js";
import { campaigns, listCampaigns } from "../../store/campaigns.js";
import { openCampaign } from "../../store/play.js";
import { adoptPreferences } from "../../store/preferences.js";
import { plural } from "../../text.js";
import { button, icon, inputOf, noteList } from "../../widgets/controls.js";
import { submit } from "../commands.js";

/** @typedef {import("../../store/backup.js").Converted} Converted */

const MOST_FAULTS_LISTED = 4;
const STANDING = {
  new: "",
  same: "It is here already.",
  older: "All of it is here already, and more has happened here since.",
  newer: "It goes on from the copy that is here.",
  diverged: "Both it and the copy that is here have changed since they were one.",
};

/**
 * @param {string} name
 * @param {(string | false | null)[]} leaving campaigns that are about to go, whose names are free
 */
function freeName(name, leaving) {
  const others = listCampaigns().filter(({ id, deleted }) => !deleted && !leaving.includes(id));
  const stem = [...name.replace(/ \(imported( \d+)?\)$/, "")].slice(0, 60).join("");
  let free = name;
  for (let count = 1; others.some((other) => other.name === free); count++) {
    free = `${stem} (imported${count > 1 ? ` ${count}` : ""})`;
  }
  return free;
}

/**
 * @param {Converted} converted
 * @param {boolean} replaces the copy here is then deleted, which can be taken back
 * @param {boolean} wanted it is to be played, even if it had been deleted
 * @param {string | false} leaving a campaign that is about to go
 */
async function bringIn(converted, replaces, wanted, leaving) {
  const { twin, preferences } = converted;
  const deleted = converted.deleted && !wanted;
  const name = deleted ? converted.name : freeName(converted.name, [leaving, replaces && twin]);
  const id = await addCampaign(converted, { name, deleted }, (done) =>
    showProgress("Importing…", done),
  );
  adoptPreferences(preferences);
  if (deleted) return;
  openCampaign(id);
  if (twin && replaces)
    await submit({ type: "delete campaign", deleted: true }, { campaign: twin });
}

/** The last to come in stays open. An older backup does not say which was in play, but its logs do. @param {Converted[]} found */
function inPlayLast(found) {
  /** @param {Converted} each */
  const lastRoll = ({ log }) => log.at(-1)?.entry?.time ?? 0;
  return found.toSorted(
    (a, b) => Number(a.playing) - Number(b.playing) || lastRoll(a) - lastRoll(b),
  );
}

/** @param {Converted[]} found */
function propose(found) {
  /** @type {(chosen: Converted[], replaces: boolean) => Promise<void>} */
  const take = async (chosen, replaces) => {
    closeDialog();
    showProgress("Importing…", 0);
    try {
      const wanted = chosen.every(({ deleted }) => deleted);
      // The blank campaign is deleted but can be restored, since it may have a name, pins or a
      // set-up.
      const blank = campaigns.heads.has(campaigns.open) && (await openIsBlank().catch(() => false));
      const makesWay = blank && campaigns.open;
      for (const each of inPlayLast(chosen)) await bringIn(each, replaces, wanted, makesWay);
      if (makesWay)
        await submit({ type: "delete campaign", deleted: true }, { campaign: makesWay });
    } catch (problem) {
      return complain(problem);
    } finally {
      showProgress(null);
    }
    const contents =
      chosen.length > 1
        ? plural(chosen.length, "campaign")
        : chosen[0].contents.join(", ") || "an empty campaign";
    tell(`Imported ${contents}.${replaces ? " The copy that was here is under Deleted." : ""}`);
    const rest = found.filter((each) => !chosen.includes(each));
    if (rest.length) propose(rest);
  };
  /** @param {Converted} each */
  const section = (each) => {
    const { name, contents, faults, standing } = each;
    const replace = button("Replace the copy here", () => take([each], true));
    return html`<section class="stack"><h3><bdi>${name}</bdi>${each.deleted ? " (deleted)" : ""}</h3>
      <ul>${contents.map((line) => html`<li>${line}</li>`)}</ul>
      ${faults.length ? html`<p>${plural(faults.length, "damaged record")} will be set aside, and kept for exports:</p>${noteList(faults.slice(0, MOST_FAULTS_LISTED))}` : nothing}
      ${
        standing === "new"
          ? nothing
          : html`<p>${STANDING[standing]}</p><div class="chips even">
        ${button("Add as a separate campaign", () => take([each], false))}${["same", "older"].includes(standing) ? nothing : replace}</div>`
      }
    </section>`;
  };
  const fresh = found.filter(({ standing }) => standing === "new");
  openDialog("Import this backup?", () => [
    found.map(section),
    fresh.length
      ? html`<p class="aside">${fresh.length > 1 ? "Each" : "It"} comes in as a campaign of its own. Nothing that is here changes.</p>
          ${button("Import", () => take(fresh, false), { kind: "primary" })}`
      : nothing,
  ]);
}

/** @param {File} file */
async function read(file) {
  /** @param {number} done */
  const report = (done) => showProgress("Reading the backup…", done);
  dismiss();
  report(0);
  const found = await readBackup(file, report).finally(() => showProgress(null));
  const unknown = found.filter(({ standing }) => standing !== "same");
  if (unknown.length) propose(unknown);
  else
    tell("Everything in that backup is here already.", {
      label: "Import anyway",
      run: () => propose(found),
    });
}

/** @param {Event} event */
function onFile(event) {
  const [file] = inputOf(event).files ?? [];
  // Cleared, so that choosing the same file again is still a change.
  inputOf(event).value = "";
  if (file) read(file).catch(complain);
}

/** @param {string} [only] one campaign's id */
export const exportOrComplain = (only) => exportBackup(only).catch(complain);

export const backupCard = () =>
  html`<section class="card stack"><h2>Your data</h2>
    <p>Characters, house rules, saved checks and the log live only in this browser. A backup is one file. Importing one never changes what is here without asking.</p>
    <div class="chips even">
      ${button("Export everything", exportOrComplain, { icon: "download", kind: "primary" })}
      <label class="button">${icon("upload")}Import a backup<input type="file" class="unseen" @change=${onFile}></label>
    </div>
  </section>`;
