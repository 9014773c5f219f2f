// The code editor, which is CodeMirror. It lives in a shadow root, where the page's policy allows its styles.

import { inTime } from "../../python/runtime.js";

/** @typedef {typeof import("../../../../../firmware_host/puzzlekiosk/runtime/browser_runtime/pinned/editor.js")} CodeMirror */
/** @typedef {{line: number | null | undefined, kind: "current" | "caller" | "fault"}} Mark */

const STYLES = {
  "&": { height: "100%", color: "var(--ink)", backgroundColor: "var(--ground)", borderRadius: "0.45em" },
  "&.cm-focused": { outline: "2px solid #8fc7ff" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.35" },
  ".cm-gutters": { color: "var(--dim)", backgroundColor: "transparent", border: "none" },
  ".tok-keyword": { color: "#8fc7ff" },
  ".tok-string, .tok-string2": { color: "#8ceb9a" },
  ".tok-number, .tok-bool": { color: "#ffc94d" },
  ".tok-comment": { color: "var(--dim)" },
  ".caller": { boxShadow: "inset 0 0 0 2px #ffc94d80" },
  ".current": { backgroundColor: "var(--accent)" },
  ".fault": { backgroundColor: "var(--bad)" },
  ".current, .current *, .fault, .fault *": { color: "#10121c", caretColor: "#10121c" },
};

/**
 * @param {string} address of the runtime's CodeMirror
 * @param {HTMLElement} host
 * @param {{onEdit: (text: string) => void, onRun: () => void}} handlers
 */
export async function makeEditor(address, host, { onEdit, onRun }) {
  /** @type {CodeMirror} */
  const cm = await inTime(import(address), "editor.js");
  /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
  const setMarks = cm.StateEffect.define();
  const marks = cm.StateField.define({
    create: () => cm.Decoration.none,
    update: (now, { effects, docChanged }) =>
      effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? cm.Decoration.none : now),
    provide: (field) => cm.EditorView.decorations.from(field),
  });
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    cm.lineNumbers(),
    cm.history(),
    cm.pythonLanguage,
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.indentUnit.of("    "),
    cm.indentOnInput(),
    cm.bracketMatching(),
    cm.keymap.of([{ key: "Mod-Enter", run }, { key: "Tab", run: cm.indentMore, shift: cm.indentLess }]),
    cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
    cm.EditorView.lineWrapping,
    cm.EditorView.theme(STYLES, { dark: true }),
    cm.EditorView.contentAttributes.of({ lang: "en" }),
    cm.EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    marks,
  ];
  const root = host.attachShadow({ mode: "open" });
  const view = new cm.EditorView({ root, parent: root });
  // Keys that are typed here must not reach the lesson, which uses digits, arrows and the space bar as shortcuts.
  host.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());

  return {
    text: () => view.state.doc.toString(),
    /** Opens another document, with nothing to undo. */
    open: (/** @type {string} */ doc) => view.setState(cm.EditorState.create({ doc, extensions })),
    /** Replaces the text by an edit that can be undone. */
    replace: (/** @type {string} */ insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    name: (/** @type {string} */ label) => view.contentDOM.setAttribute("aria-label", label),
    /** @param {Mark[]} wanted the last is scrolled into sight */
    mark(wanted) {
      const { doc } = view.state;
      const lines = wanted.flatMap(({ line, kind }) =>
        line && Number.isInteger(line) && line >= 1 && line <= doc.lines
          ? [cm.Decoration.line({ class: kind }).range(doc.line(line).from)]
          : [],
      );
      const last = lines.at(-1);
      const inSight = last && !view.hasFocus ? [cm.EditorView.scrollIntoView(last.from)] : [];
      view.dispatch({ effects: [setMarks.of(cm.Decoration.set(lines, true)), ...inSight] });
    },
  };
}
