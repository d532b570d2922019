// Keeps the editor and the campaign's draft of a rule in step.

import { complain, redraw } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { pendingActions } from "../../store/view.js";
import { send } from "../commands.js";

/** A pause in typing, so that a mistake is not pointed out in the middle of a word. */
const PAUSE_MS = 250;

/** @type {typeof import("./editor.js").Editor | undefined} */
let Editor;
let loading = false;
/** `known` is the draft as the campaign last had it. @type {{ id: string, campaign: string, known: string, editor: import("./editor.js").Editor } | undefined} */
let open;
let timer = 0;

/** Sends what has been typed, without waiting for the pause. */
export function flush() {
  if (!timer || !open) return;
  clearTimeout(timer);
  timer = 0;
  const { id: check, campaign, editor } = open;
  send({ type: "write rule", check, text: editor.text }, { campaign });
}
for (const type of ["pagehide", "visibilitychange", "popstate", "focusout"])
  addEventListener(type, flush, true);

function onChange() {
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE_MS);
}

function load() {
  loading = true;
  import("./editor.js").then(
    (module) => {
      Editor = module.Editor;
      redraw();
    },
    () => complain("The editor could not be fetched. Reload with a network."),
  );
}

/** The editor of a draft, once it has loaded. @param {Draft} draft */
export function editorOf({ id, text, refused }) {
  if (!loading) load();
  if (!Editor) return undefined;
  if (open?.id !== id || open.campaign !== campaigns.open) {
    flush();
    open?.editor.view.destroy();
    open = { id, campaign: campaigns.open, known: text, editor: new Editor(text, onChange) };
  }
  const { editor, known } = open;
  const busy = timer || pendingActions().some(({ type }) => type === "write rule");
  // Another tab has written, and nothing typed here would be lost.
  if (!busy && text !== known && editor.text === known) {
    editor.text = text;
    clearTimeout(timer);
    timer = 0;
  }
  open.known = text;
  if (editor.text === text) editor.showFault(refused);
  return editor;
}
