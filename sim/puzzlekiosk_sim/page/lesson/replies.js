// The types of the kiosk's answers, as far as the page reads them. Each mirrors a TypedDict in puzzlekiosk/lesson.
// Counts that may be too large for a number come as strings of digits.

/** @typedef {import("../wording.js").Value} Words */
/** @typedef {{number: number, text: Words}} CodeLine */
/** @typedef {{puzzle: string, starter: string, hints: number, discs?: number, board?: string, rule?: string, has_map?: boolean}} Task */
/** @typedef {{minutes: number, setup: Record<string, string>, questions: number}} Activity */
/**
 * @typedef {object} Limits what the controls may offer
 * @property {number} played_discs
 * @property {string[]} orders
 * @property {number} position_characters
 * @property {number} moves_characters
 * @property {Record<string, CodeLine[]>} search_code in each notation
 * @property {Record<string, number>} search_lines the line of each kind of step
 * @property {Record<string, Task>} tasks
 * @property {Record<string, Activity[]>} plans
 * @property {string | null} traced the name of someone's own function
 * @property {boolean} can_quit
 */

/** @typedef {{position: string, spot?: import("./map.js").Spot}} RouteStop */
/** @typedef {{start: string, goal: string, goal_name: string | null}} Parity */
/** @typedef {{start: string, goal: string, best: number[], kind: string, kinds: Record<string, number>}} SearchStep */
/** @typedef {{text: string, name: string, parts: import("./code/handin.js").Part[] | null}} Opened only a hand-in has parts */

/** @typedef {{method: string, ran_out: string | null}} RaceResult */
/** @typedef {{name: string, method: string, start: string, goal: string, finding: Words, too_high_on: string | null}} Guest */
/** @typedef {{start: string, entrants: string[], results: RaceResult[], guest: Guest | null, running?: object}} Chart */

/** @typedef {{arguments: [name: string, value: string][], discs: number | null, line: number, row: number | null}} StackCall */
/** @typedef {{discs: number | null, state: string}} TreeCall */
/**
 * @typedef {object} TraceStep one step of a recursion, ours or a pupil's
 * @property {string} step
 * @property {string} last_step
 * @property {string} step_over
 * @property {string} kind
 * @property {Words} caption
 * @property {string} tone
 * @property {string} position
 * @property {string} goal
 * @property {string[]} pegs
 * @property {number} in_play
 * @property {string} moves
 * @property {string} all_moves
 * @property {{discs: number} | null} next_move
 * @property {CodeLine[]} code
 * @property {StackCall[]} stack
 * @property {TreeCall[]} tree
 * @property {import("./searchtree.js").SearchPicture} [search] takes the place of the tree of calls
 */

/** @typedef {{limits: Limits, play: {stop: RouteStop, goal: string}, parity: Parity, race: Chart, decode: Opened}} Replies */

export {};
