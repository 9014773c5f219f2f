// While the next move is hidden, so is every call whose pegs would give that move away.

import { explained } from "../texts.js";
import { setup } from "./setup.js";
import { t } from "./texts.js";

/** @param {import("./replies.js").StackCall} call */
function masked(call) {
  const count = call.arguments.findIndex(([, value]) => value === String(call.discs));
  return { ...call, arguments: call.arguments.map(([name, value], index) => [name, index === count ? value : "?"]) };
}

/** What may be shown of a step. */
export function withoutSpoilers(/** @type {import("./replies.js").TraceStep} */ view) {
  const next = setup.hide ? view.next_move : null;
  // A call for n discs moves disc n between its own pegs. A call whose count is unknown might be that call.
  const givesAway = (/** @type {number | null} */ discs) => next !== null && (discs ?? next.discs) === next.discs;
  const innermost = view.stack.at(-1) ?? { discs: view.in_play };
  const namesPegs = ["call", "start"].includes(view.kind) && givesAway(innermost.discs);
  return {
    stack: view.stack.map((call) => (givesAway(call.discs) ? masked(call) : call)),
    isHidden: (/** @type {import("./replies.js").TreeCall} */ { state, discs }) =>
      state === "waiting" ? Boolean(setup.hide) : state === "running" && givesAway(discs),
    caption: namesPegs && !view.tone ? [t("step.hidden")] : [explained(view.caption), view.tone],
  };
}
