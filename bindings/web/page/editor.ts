// The model file, with a fault marked at its place.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { defaultHighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Fault } from "./protocol.ts";

const byProgram = Annotation.define<boolean>();

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, doc: string, onEdit: (text: string) => void) {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((transaction) => transaction.annotation(byProgram))) {
        onEdit(state.doc.toString());
      }
    });
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(defaultHighlightStyle),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The model, in TOML" }),
      listener,
    ];
    this.#view = new EditorView({ parent, doc, extensions });
  }

  /** Undo brings the earlier text back. */
  setText(text: string): void {
    if (text === this.#view.state.doc.toString()) {
      return;
    }
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: byProgram.of(true) });
  }

  mark(fault: Fault | undefined): void {
    const { state } = this.#view;
    const marks: Diagnostic[] = [];
    if (fault?.place && fault.place.line <= state.doc.lines) {
      const line = state.doc.line(fault.place.line);
      // The library counts characters, and the editor their halves in UTF-16.
      const start = [...line.text].slice(0, fault.place.column - 1).join("").length;
      const word = /^("[^"]*"|[\w-]+|.?)/u.exec(line.text.slice(start))?.[0] ?? "";
      const from = line.from + start;
      marks.push({ from, to: from + word.length, severity: "error", message: fault.message ?? fault.text });
    }
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
