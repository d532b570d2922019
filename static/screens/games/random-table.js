// Asks for a list, which Python makes into a house rule.

import { html, nothing } from "lit-html";
import { messageOf, openDialog, redraw } from "../../state.js";
import { button, inputOf, textBox } from "../../widgets/controls.js";
import { problemNote } from "../../widgets/waiting.js";
import { submit } from "../commands.js";
import { follow } from "../navigation.js";

const EXAMPLE = "01–40 Nothing stirs\n41–85 A patrol\n86–00 The dragon";

/** What was typed outlasts the dialog, until it has become a table. */
const draft = { name: "", text: "", problem: "" };

/** @param {Partial<typeof draft>} changes */
function edit(changes) {
  Object.assign(draft, { problem: "" }, changes);
  redraw();
}

async function make() {
  try {
    follow(
      await submit({
        type: "add table",
        name: draft.name.trim() || "Random table",
        text: draft.text,
      }),
    );
    edit({ name: "", text: "" });
  } catch (problem) {
    edit({ problem: messageOf(problem) });
  }
}

export const askForTable = () =>
  openDialog(
    "A random table",
    () => html`<p>Paste a list, one entry a line, with or without the numbers that the book prints.</p>
      ${textBox("Name of the table", draft.name, (name) => edit({ name }))}
      <textarea class="pasted" rows="8" dir="auto" aria-label="Entries" placeholder=${EXAMPLE} .value=${draft.text}
        @input=${(/** @type {Event} */ event) => edit({ text: inputOf(event).value })}></textarea>
      ${draft.problem ? problemNote(draft.problem) : nothing}
      ${button("Make the table", make, { kind: "primary" })}`,
  );
