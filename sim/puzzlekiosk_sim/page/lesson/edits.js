// Has the kiosk read each change that is made in the board editor. Only a change that it accepts reaches the set-up.

import { keepBoard } from "./boardmenu.js";
import { addToDraft, BoardText, draft, dropDraft } from "./boardtext.js";
import { OwnList } from "./own.js";
import { boardProblem, change, setup } from "./setup.js";
import { Refusal } from "./solver.js";
import { isRefused, taking } from "./typing.js";

/** @typedef {import("./replies.js").Parity} Parity */
/** @typedef {{start?: string, goal?: string, shuffle?: number}} Changes */

const ownGoals = new OwnList("goals");

const shapeOf = (/** @type {string} */ board) => board.replace(/\d+/g, "");

/**
 * @param {string} before
 * @param {string} after
 */
function isSwap(before, after) {
  const [old, now] = [before.split(/\D+/), after.split(/\D+/)];
  return shapeOf(before) === shapeOf(after) && old.filter((tile, cell) => tile !== now[cell]).length <= 2;
}

/**
 * @param {import("./view.js").Lesson} lesson
 * @param {(parity: Parity) => void} show
 */
export function boardEdits({ solver, limits }, show) {
  const edit = (/** @type {Changes} */ changes = {}) => solver.inTurn(() => apply(changes));
  const boxes = [new BoardText("start", limits, edit), new BoardText("goal", limits, edit)];
  const hasDraft = () => boxes.some((box) => box.hasDraft);

  /** @param {Changes} changes */
  async function ask(changes) {
    const before = boardProblem();
    const hasGoal = "goal" in changes;
    const hasStart = "start" in changes || "shuffle" in changes;
    const mayResize = hasStart && !hasGoal;
    const wanted = hasGoal ? null : (draft().wanted ?? before.goal);
    const parity = await solver.ask("parity", { ...before, ...(mayResize && { goal: wanted }), ...changes, start_is_new: mayResize });
    const typed = draft(); // which must carry over to the new boards
    change({ start: parity.start, goal: parity.goal_name ?? parity.goal });
    addToDraft({ start: typed.start, goal: typed.goal, wanted });
    // In the menu, a swap replaces the board that it began with. Any other edit adds a board.
    if (hasStart || hasGoal) keepBoard(setup, isSwap(before.start, setup.start) ? before : null);
    if (!parity.goal_name) ownGoals.add(parity.goal, hasGoal ? before.goal : null);
    return parity;
  }

  /**
   * @param {BoardText[]} typed
   * @param {Changes} changes
   */
  async function read(typed, changes) {
    const texts = Object.fromEntries(typed.map(({ name }) => [name, draft()[name]]));
    const fields = typed.map(({ element }) => element);
    const { answer, taken } = await taking(fields, () => ask({ ...texts, ...changes }));
    for (const { name, element } of typed) if (taken.includes(element)) addToDraft({ [name]: null });
    show(answer);
  }

  /**
   * Text that was refused earlier is tried again, since it may fit the new change. If it still fails, it is left out.
   * @param {Changes} changes
   */
  async function apply(changes) {
    for (const box of boxes) if (box.name in changes || "shuffle" in changes) box.forget();
    const typed = boxes.filter((box) => box.hasDraft);
    const fresh = typed.filter(({ element }) => !isRefused(element));
    try {
      await read(typed, changes);
    } catch (error) {
      const isAnythingNew = fresh.length || Object.keys(changes).length;
      if (!(error instanceof Refusal) || fresh.length === typed.length || !isAnythingNew) throw error;
      await read(fresh, changes);
    }
  }

  return {
    boxes,
    edit,
    async load() {
      for (const box of boxes) if (!box.hasDraft) box.forget();
      show(await ask({}));
      if (hasDraft()) await apply({});
    },
    leftOut: () => hasDraft() && "link.refused",
    /** A link that release 0.2.0 made may also hold the teacher's own board. */
    onLink(/** @type {import("./view.js").Values} */ { start, own, ownGoal = "" }) {
      if (start !== undefined) dropDraft();
      if (own) keepBoard({ start: own, goal: ownGoal });
    },
  };
}

/**
 * Offers someone's own goals of the board's shape, and selects the goal in use.
 * @param {HTMLSelectElement} menu
 * @param {Parity} parity
 */
export function drawGoalMenu(menu, { goal, goal_name: name }) {
  ownGoals.offer(menu, ownGoals.all.filter((each) => shapeOf(each) === shapeOf(goal)));
  menu.value = name ?? goal;
}
