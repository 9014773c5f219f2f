// The types of what the kiosk tells the cabinet view, as far as the page reads it.

/**
 * @typedef {object} Status
 * @property {string} mode
 * @property {unknown} goal
 * @property {number} moves
 * @property {number | null} best
 * @property {number | null} remaining
 * @property {number | null} started_ms
 * @property {number} delay_ms
 * @property {boolean} searching
 * @property {boolean} explaining
 * @property {boolean} set_aside a lesson has taken the matrix from the game
 * @property {Record<string, number[]>} offers each puzzle's sizes
 */
/** @typedef {{status: Status}} StatusEvent */
/** @typedef {{width: number, height: number, discs: number, is_larger: boolean}} Panel the one that can be changed to */

export {};
