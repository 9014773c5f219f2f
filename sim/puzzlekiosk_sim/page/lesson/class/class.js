// Class: a teacher drops the hand-ins, and every program in them is tried again.

import { runtimeContents } from "../../python/runtime.js";
import { message } from "../../wording.js";
import { MAX_NAME_CHARACTERS } from "../code/handin.js";
import { button, el, enable, field, panel, select, setText } from "../dom.js";
import { fileChooser, opened, saveFile } from "../files.js";
import { keep, kept } from "../kept.js";
import { DEFAULTS } from "../setup.js";
import { Refusal } from "../solver.js";
import { t } from "../texts.js";
import { Marker } from "./marker.js";
import { asCsv, SIGNS, said } from "./marks.js";
import { Table } from "./table.js";

/** @typedef {import("./marks.js").Row} Row */

const MAX_FILES = 500;
const USUAL_TASK = "recursion";

/**
 * @param {import("../view.js").Lesson} lesson
 * @returns {import("../view.js").View}
 */
export function classView(lesson) {
  const { solver, say } = lesson;
  /** @type {Row[]} */
  let rows = structuredClone(kept("class") ?? []);
  /** @type {string[]} */
  let tasks = [];
  /** @type {{file: File, task: string}[]} dropped, and not yet read */
  let unread = [];
  const untried = () => cells().filter(({ mark }) => !mark).length;
  const cells = () => rows.flatMap((row) => Object.values(row.cells));

  lesson.limits.then((limits) => {
    tasks = Object.keys(limits.tasks);
    menu.append(...tasks.map((value) => el("option", { value, text: `task.${value}` })));
    menu.value = USUAL_TASK;
  });

  // The files are read here, so that a change of view stops the reading and coming back resumes it.
  async function load() {
    await lesson.limits;
    if (!(await solver.waitFor(runtimeContents().catch(() => true)))) throw new Refusal(message("lesson.own.noRuntime"));
    const { stop, goal } = await solver.ask("play", { puzzle: "hanoi", start: "3" });
    lesson.follow("hanoi", stop.position, goal);
    while (unread.length) {
      add(await read(unread[0].file, unread[0].task));
      unread.shift();
      marker.start();
    }
    draw();
  }

  /**
   * @param {File} file
   * @param {string} task that a plain .py file is for; a hand-in names its own tasks
   * @returns {Promise<Row>}
   */
  async function read(file, task) {
    const row = { name: file.name.replace(/\.(py|txt)$/i, ""), files: [file.name], cells: {} };
    try {
      const { text, name, parts } = await opened(file, solver);
      const found = parts ?? (/\.py$/i.test(file.name) ? [{ task, code: text, start: "", goal: "" }] : []);
      const known = found.filter((part) => tasks.includes(part.task));
      if (!known.length) throw new Refusal(parts ? message("lesson.own.damaged") : message("lesson.class.notWork"));
      const entries = known.map(({ task, code, start, goal }) => [task, { code, start: start || DEFAULTS.start, goal: goal || DEFAULTS.goal }]);
      return { ...row, name: name.slice(0, MAX_NAME_CHARACTERS) || row.name, cells: Object.fromEntries(entries) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...row, refusal: error.reason };
    }
  }

  /**
   * Files that have the same name and one task each share a row. Any other file gets its own row, so no work is replaced.
   * @param {Row} row
   */
  function add(row) {
    const own = Object.keys(row.cells);
    const namesakes = rows.filter((other) => other.name === row.name && !other.refusal === !row.refusal);
    const holds = (/** @type {Row} */ other) => own.every((task) => other.cells[task]?.code === row.cells[task].code);
    if (namesakes.some((other) => other.files.includes(row.files[0]) && holds(other))) return;
    const isOfSingles = (/** @type {Row} */ other) => other.files.length === Object.keys(other.cells).length;
    const same = isOfSingles(row) && namesakes.find((other) => isOfSingles(other) && !other.cells[own[0]]);
    if (same) Object.assign(same, { files: [...same.files, ...row.files], cells: { ...same.cells, ...row.cells } });
    else rows.push(row);
    rows.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  }

  /** @param {File[]} files */
  function take(...files) {
    if (rows.flatMap((row) => row.files).length + unread.length + files.length > MAX_FILES) {
      return say(t("class.tooMany", { limit: MAX_FILES }), "bad");
    }
    unread.push(...files.map((file) => ({ file, task: menu.value })));
    lesson.restart();
  }

  function stop() {
    marker.stop();
    draw();
  }

  function clear() {
    if (!rows.length || !confirm(t("class.clear.sure"))) return;
    [rows, unread] = [[], []];
    marker.stop();
    onChange();
    lesson.restart();
  }

  let keeping = 0;
  function onChange() {
    clearTimeout(keeping);
    keeping = setTimeout(() => keep(structuredClone(rows), "class"), marker.isMarking ? 1000 : 0);
    if (lesson.isShown()) draw();
  }

  const marker = new Marker(() => rows, onChange);
  const table = new Table({
    onOpen(row, task) {
      keep({ ...row.cells[task], name: row.name }, "code", "marked");
      lesson.restart({ view: "code", task });
    },
    onPoint: (words, tone) => marker.isMarking || say(words, tone),
  });
  const chooser = fileChooser(take, { multiple: true });
  const menu = select([], () => {});
  const go = button("stop", () => (marker.isMarking ? stop() : marker.start()), ".toggle");
  const save = button("class.save", () => rows.length && saveFile("marks.csv", new Blob([asCsv(rows, tasks)], { type: "text/csv" })));
  const empty = el("p.drop", { text: "class.drop" });
  const progress = el("progress", { label: "class.progress" });
  const key = ["shortest", "solved", "wrong", "error", "unsure"].map((mark) =>
    el("li", {}, el("b", {}, SIGNS[mark]), el("span", { text: `class.key.${mark}` })),
  );
  const marks = el("section.panel.marks", {}, empty, el("div.rows", {}, table.element));
  const mistakes = panel("mistakes", table.mistakes);
  // The whole window takes drops, since the browser would open a file that misses the table in place of the page.
  addEventListener("dragover", (event) => lesson.isShown() && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!lesson.isShown() || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(...event.dataTransfer.files);
  });

  function draw() {
    if (!tasks.length) return; // The kiosk has not sent the tasks yet.
    const [all, left] = [cells().length, untried()];
    table.draw(rows, tasks);
    empty.hidden = rows.length > 0;
    setText(go, marker.isMarking ? "stop" : "class.goOn");
    go.hidden = progress.hidden = !left;
    Object.assign(progress, { max: all || 1, value: all - left });
    enable(save, rows.length > 0);
    if (marker.failure) say(said(marker.failure), "bad");
    else if (left) say(t(marker.isMarking ? "class.marking" : "class.stopped", { done: all - left, all }));
    else say(t(rows.length ? "class.done" : "class.ready"));
  }

  return {
    tools: [
      button("class.add", () => chooser.click(), ".primary"),
      chooser,
      field("class.plain", menu),
      el("div.actions.last", {}, save, button("class.clear", clear)),
    ],
    stage: [marks, mistakes],
    controls: [el("div.marking", {}, go, progress, el("ul.key", {}, key))],
    load,
    draw,
    stop,
    shows: () => [],
    leftOut: () => rows.length > 0 && "link.class",
  };
}
