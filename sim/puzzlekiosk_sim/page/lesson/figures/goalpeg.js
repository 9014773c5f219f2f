// The box for what a pupil's program calls the peg that the tower should end on.

import { el, field } from "../dom.js";
import { change, setup } from "../setup.js";
import { settle, watchTyping } from "../typing.js";

const MAX_CHARACTERS = 40;

/**
 * @param {import("../view.js").Lesson} lesson
 * @param {() => void} onTyped
 */
export function goalPegBox(lesson, onTyped) {
  const input = el("input.goal-peg", { maxlength: MAX_CHARACTERS, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const typed = () => setup.goalPeg.slice(0, MAX_CHARACTERS); // a link may have more
  function apply() {
    settle(input);
    lesson.restart();
  }
  // Leaving the box does not apply it, since the new verdict would move the button that is being pressed.
  watchTyping(input, apply, { onLeaving: false });
  input.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key, isComposing }) => key === "Enter" && !isComposing && apply());
  input.addEventListener("input", () => {
    change({ goalPeg: input.value });
    onTyped();
  });
  return {
    element: field("goalPeg", input),
    name: () => typed().trim(),
    draw() {
      if (input.value !== typed()) input.value = typed();
    },
  };
}
