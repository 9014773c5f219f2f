// The types of what lesson.js gives each view, and of what a view gives back.

/** @typedef {import("./replies.js").Replies} Replies */
/** @typedef {Record<string, string>} Values choices of the set-up, by their names in setup.js */
/** @typedef {{puzzle: string, start: string, goal: string}} Problem */
/**
 * @typedef {object} Solver as in solver.js
 * @property {<Ask extends keyof Replies>(ask: Ask, request?: object, onProgress?: (soFar: Replies[Ask]) => void) => Promise<Replies[Ask]>} ask
 * @property {(task: () => unknown, options?: {kind?: string, isPatient?: boolean}) => void} inTurn
 * @property {<T>(promise: Promise<T>) => Promise<T>} waitFor
 * @property {(puzzle: string, start: string, goal: string) => void} follow
 */
/**
 * @typedef {object} Lesson
 * @property {Solver} solver
 * @property {Promise<import("./replies.js").Limits>} limits
 * @property {(changes?: Values) => void} restart changes the set-up, and loads the chosen view
 * @property {() => boolean} isShown
 * @property {(text: string, tone?: string) => void} say
 * @property {Solver["follow"]} follow puts a position on the matrix
 */
/**
 * A view keeps its state in setup.js and kept.js, so that a change of view or a reload loses nothing.
 * @typedef {object} View
 * @property {HTMLElement[]} tools
 * @property {HTMLElement[]} stage
 * @property {import("./player.js").Player} [player]
 * @property {HTMLElement[]} [controls] in place of a player
 * @property {Record<string, () => void>} [keys]
 * @property {() => Promise<void>} load
 * @property {() => void} draw
 * @property {() => void} [stop] ends any work that does not go through the solver
 * @property {() => Problem | undefined} [problem] what the matrix shows if `load` is refused
 * @property {(chosen: Values) => string[]} shows the names of the set-up that a link to the view holds, given those choices
 * @property {(isCopied: boolean) => Values} [addsToLink] what else a link holds
 * @property {() => unknown} [leftOut] the key of a text, if the view shows something that no link can hold
 * @property {(values: Values) => void} [onLink] is called for every link that is opened, whichever view the link names
 */

export {};
