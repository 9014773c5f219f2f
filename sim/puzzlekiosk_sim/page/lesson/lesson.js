// The lesson: nine views under one row of tabs, with a caption, the matrix and the keys that they share.

import { onAttention } from "../attention.js";
import { showMatrix } from "../matrix.js";
import { backtrackingView } from "./backtracking.js";
import { checkView } from "./check.js";
import { classView } from "./class/class.js";
import { codeView } from "./code/code.js";
import { CLICKER_KEYS, dropSecondClick, takeKey } from "./controls.js";
import { button, el } from "./dom.js";
import { editorView } from "./editor.js";
import { isLessonAddress, Links } from "./links.js";
import { loadStyles, viewLoader } from "./loading.js";
import { showObstacles } from "./obstacle.js";
import { plansView } from "./plans.js";
import { playView } from "./play.js";
import { offerQuit } from "./quit.js";
import { raceView } from "./race.js";
import { recursionView } from "./recursion.js";
import { change, setup } from "./setup.js";
import { Solver } from "./solver.js";
import { foldTabs } from "./tabs.js";
import { afterTyping, clickAfterTyping } from "./typing.js";

// A view has `tools`, a `stage`, `load()` to ask for what the set-up says and `draw()` to show the answer.
// Until it gives a position to `follow`, what its stage holds is stale, and is soon hidden.
// It may have `keys`, a `player` or other `controls`, and `press(button)` for the arrows of a cabinet.
// view.js has the rest.
const VIEWS = {
  recursion: recursionView,
  play: playView,
  backtracking: backtrackingView,
  race: raceView,
  editor: editorView,
  check: checkView,
  code: codeView,
  class: classView,
  plans: plansView,
};
const MAX_LARGE_CHARACTERS = 100;
const STYLES = ["lesson.css", "figures.css", "recursion.css", "backtracking.css", "searchtree.css", "views.css", "plans.css", "code/code.css", "class/class.css"];
const STALE_AFTER_MS = 500;

export async function mount(element, link) {
  if (!(await loadStyles(STYLES, element))) return null;
  let shown = null;
  let staleTimer = null;

  const caption = el("p.caption", { role: "status" });
  const matrix = el("canvas", { role: "img", label: "matrix" });
  const [tools, stage, controls] = [el("div.tools"), el("div.stage"), el("div.controls")];
  const obstacle = showObstacles(element, stage, say, () => views[shown]?.draw());

  function say(text, tone = "") {
    obstacle.clear();
    // A screen reader could never keep up with a show.
    caption.ariaLive = views[shown]?.player?.isPlaying ? "off" : "polite";
    caption.dataset.tone = tone;
    caption.classList.toggle("long", text.length > MAX_LARGE_CHARACTERS);
    if (caption.textContent !== text) caption.textContent = text;
  }

  const solver = new Solver(link, {
    onBusy: (isBusy) => stage.setAttribute("aria-busy", isBusy),
    onRefusal(message) {
      views[shown]?.player?.pause();
      obstacle.show(message);
    },
  });
  const { limits, load } = viewLoader(solver);

  function restart(changes = {}) {
    views[shown]?.player?.pause();
    solver.abandon();
    change(changes);
    const view = views[setup.view];
    if (shown !== setup.view || caption.dataset.tone === "bad") say("");
    if (shown !== setup.view) {
      shown = element.dataset.view = setup.view;
      const hadFocus = [tools, stage, controls].some((part) => part.contains(document.activeElement));
      for (const [name, tab] of Object.entries(tabs)) tab.setAttribute("aria-current", name === shown && "page");
      for (const [name, parts] of Object.entries(elements)) for (const part of parts) part.hidden = name !== shown;
      if (hadFocus) tabs[shown].focus();
      links.writeAddress();
    }
    view.draw();
    clearTimeout(staleTimer);
    staleTimer = setTimeout(() => stage.classList.add("stale"), STALE_AFTER_MS);
    solver.inTurn(() => load(view), { kind: "load" });
  }

  const [views, tabs, elements] = [{}, {}, {}];
  Object.entries(VIEWS).forEach(([name, makeView], index) => {
    const isShown = () => shown === name;
    const view = (views[name] = makeView({
      solver,
      limits,
      restart,
      isShown,
      say: (...words) => isShown() && say(...words),
      follow(...position) {
        if (!isShown()) return;
        clearTimeout(staleTimer);
        stage.classList.remove("stale");
        solver.follow(...position);
      },
    }));
    tabs[name] = el(
      "button",
      { type: "button", "aria-keyshortcuts": index + 1, onclick: () => restart({ view: name }) },
      el("kbd", { "aria-hidden": "true" }, index + 1),
      el("span", { text: `view.${name}` }),
    );
    elements[name] = [
      [tools, view.tools],
      [stage, view.stage],
      [controls, view.player?.element ?? view.controls],
    ].map(([parent, children]) => parent.appendChild(el("div", { hidden: true }, children)));
    elements[name][1].classList.add(`${name}-view`);
  });

  const links = new Links(views);

  function copyLink() {
    // A step would change the address, and take the place of what is said of the link.
    views[shown].player?.pause();
    links.copy().then((words) => say(...words));
  }

  function onKey(event) {
    if (!shown || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !takeKey(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const tab = Object.values(tabs)[Number(key) - 1];
    const action = tab ? () => tab.click() : { ...views[shown].player?.keys, ...views[shown].keys }[key];
    if (action || key === "Escape" || CLICKER_KEYS.includes(key)) event.preventDefault();
    if (key === "Escape") stop();
    else if (action) afterTyping(solver, action);
  }

  function stop() {
    views[shown]?.player?.pause();
    views[shown]?.stop?.();
    solver.stop();
  }

  const copy = button("link", copyLink, ".last");
  offerQuit(copy, limits, link);

  element.append(
    el("nav", { "data-label": "lesson.views" }, Object.values(tabs), foldTabs(tabs), copy),
    tools,
    stage,
    el("footer", {}, matrix, caption, controls),
  );
  showMatrix(matrix, link);
  document.addEventListener("keydown", onKey);
  element.addEventListener("click", dropSecondClick, { capture: true });
  element.addEventListener("click", (event) => clickAfterTyping(solver, event), { capture: true });
  onAttention(() => shown && solver.followAgain());
  link.on("open", () => restart());
  link.on("close", stop);
  link.on("line", ({ text }) => {
    const pressed = text.match(/^event press (\w+)$/)?.[1];
    if (pressed) views[shown]?.press?.(pressed);
  });
  addEventListener("hashchange", () => {
    if (!shown || !isLessonAddress()) return;
    links.open();
    restart();
  });

  return {
    show() {
      links.openIfNew();
      restart();
    },
    hide() {
      stop();
      shown = null;
    },
  };
}
