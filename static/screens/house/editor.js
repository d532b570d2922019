// The text editor of a house rule. It is loaded on first use.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  indentWithTab,
  redo,
  undo,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.number, tags.bool], class: "code-number" },
  { tag: tags.string, class: "code-text" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-call" },
]);
const COMMANDS = { indent: indentMore, outdent: indentLess, undo, redo };

/**
 * The style sheet draws the message. As an element beside the line's end, it would be part of what
 * the browser edits, and typing there would eat the line break.
 * @param {EditorState} state
 * @param {Refused} refused
 */
function faultMarks({ doc }, { message, place }) {
  // Python counts offsets in code points.
  const letters = [...doc.toString()];
  const [from, to] = (place ?? [0, 0]).map((at) => letters.slice(0, at).join("").length);
  const note = Decoration.line({ attributes: { "data-message": message } });
  const under = from < to ? [Decoration.mark({ class: "code-fault" }).range(from, to)] : [];
  return Decoration.set([...under, note.range(doc.lineAt(from).from)], true);
}

export class Editor {
  #fault = new Compartment();
  #shown = "";

  /**
   * @param {string} text
   * @param {() => void} onChange
   */
  constructor(text, onChange) {
    const extensions = [
      ...[lineNumbers(), history(), bracketMatching(), indentOnInput(), EditorView.lineWrapping],
      ...[
        pythonLanguage,
        indentUnit.of("    "),
        syntaxHighlighting(HIGHLIGHTS),
        this.#fault.of([]),
      ],
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "The rule", autocapitalize: "off" }),
      // A tablet's keyboard curls quotes as they are typed.
      EditorView.inputHandler.of((_view, _from, _to, typed) => {
        const straight = typed.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");
        if (straight !== typed) this.type(straight);
        return straight !== typed;
      }),
      // The marks of a fault are for the text that had it.
      EditorState.transactionExtender.of(({ docChanged }) => {
        if (docChanged) this.#shown = "";
        return docChanged ? { effects: this.#fault.reconfigure([]) } : null;
      }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
    this.view = new EditorView({ doc: text, extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** @param {string} text */
  type(text) {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  /** Puts lines at the top, unless an earlier tap has. @param {string} insert */
  begin(insert) {
    if (!this.text.startsWith(insert))
      this.view.dispatch({
        changes: { from: 0, insert },
        selection: { anchor: 0 },
        scrollIntoView: true,
      });
  }

  /** @param {keyof typeof COMMANDS} name */
  run(name) {
    COMMANDS[name](this.view);
    this.view.focus();
  }

  /** @param {Refused | null} refused of the text as it is now */
  showFault(refused) {
    const key = JSON.stringify(refused);
    if (key === this.#shown) return;
    this.#shown = key;
    const marks = refused ? EditorView.decorations.of(faultMarks(this.view.state, refused)) : [];
    this.view.dispatch({ effects: this.#fault.reconfigure(marks) });
  }
}
