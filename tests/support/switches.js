// The third puzzle's figure in the lesson: a button for each light. It belongs in the page's lesson/figures.

import { el } from "../dom.js";

/**
 * @param {import("./figures.js").Owner} owner
 * @returns {import("./figures.js").Figure}
 */
export function switchesFigure({ onPress }) {
  const lights = ["0", "1", "2"].map((move) => el("button", { type: "button", onclick: () => onPress?.({ move }) }));

  return {
    name: "switches",
    tools: [],
    parts: [el("div.switches", {}, lights)],
    shows: [],
    keys: {},
    problem: () => ({ puzzle: "switches", start: "000", goal: "" }),
    goalToCheck: () => "",
    setupFor: () => ({}),
    writeGoal: (goal) => goal,
    label: ({ text }) => String(text),
    drawTools() {},
    draw({ position }) {
      for (const [at, light] of lights.entries()) light.textContent = position[at] === "1" ? "●" : "○";
    },
  };
}
