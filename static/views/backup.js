// Exports everything, and shows what an import would add before it does.

import { html, nothing } from "lit-html";
import { recallRollers } from "../actions/desk.js";
import { closeDialog, complain, dismiss, openDialog, tell } from "../state.js";
import { exportEverything, importRecords, planImport } from "../store/backup.js";
import { STORES } from "../store/database.js";
import { plural } from "../text.js";
import { button, icon, inputOf } from "../widgets/controls.js";

/** @type {Record<StoreName, [string, string?]>} */
const NOUNS = {
  characters: ["character"],
  saved: ["saved check"],
  log: ["log entry", "log entries"],
  open: ["unfinished check"],
  facts: ["table setting"],
};

/** @param {File} file */
async function propose(file) {
  const { fresh, known } = await planImport(file);
  const additions = STORES.filter((store) => fresh[store].length).map((store) =>
    plural(fresh[store].length, ...NOUNS[store]),
  );
  dismiss();
  if (!additions.length) return tell("Everything in that backup is here already.");
  const confirm = async () => {
    closeDialog();
    await importRecords(fresh);
    recallRollers();
    tell(`Imported ${additions.join(", ")}.`);
  };
  openDialog(
    "Import this backup?",
    () => html`<p>It adds:</p><ul>${additions.map((line) => html`<li>${line}</li>`)}</ul>
      ${known ? html`<p class="aside">Already here, and left unchanged: ${plural(known, "record")}.</p>` : nothing}
      ${button("Import", confirm, { kind: "primary" })}`,
  );
}

/** @param {Event} event */
function onFile(event) {
  const [file] = inputOf(event).files ?? [];
  // Cleared, so that choosing the same file again is still a change.
  inputOf(event).value = "";
  if (file) propose(file).catch(complain);
}

export const backupCard = () =>
  html`<section class="card stack"><h2>Your data</h2>
    <p>Characters, saved checks and the log live only in this browser. A backup is one file. Importing one adds what is missing, and replaces nothing.</p>
    <div class="chips even">
      ${button("Export everything", exportEverything, { icon: "download", kind: "primary" })}
      <label class="button">${icon("upload")}Import a backup<input type="file" class="unseen" @change=${onFile}></label>
    </div>
  </section>`;
