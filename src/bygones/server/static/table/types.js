/** What the server says about a table. `docs/api.md` gives the meaning of each key. */

/** @import {GameEvent, Gesture, Scene} from "../board/types.js" */

/**
 * @typedef {object} Seat
 * @property {string} title
 * @property {string} colour
 * @property {number} side
 * @property {"person" | "open" | "bot"} kind
 * @property {string} name
 * @property {string | null} level
 * @property {boolean} resigned
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {number} players
 * @property {Record<string, string | number>} rules
 * @property {string | null} board
 * @property {boolean} own_dice
 * @property {boolean} secrets
 * @property {string} commitment
 * @property {number} updated
 * @property {Seat[]} seats
 * @property {{kind: string, by: number, waiting: number[], text: string} | null} proposal
 * @property {{winners: number[], text: string, rule: number | null} | null} result
 * @property {string | null} rematch
 */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {boolean} host
 * @property {number | null} viewer
 * @property {number | null} handover
 * @property {string | null} invitation
 * @property {string[]} can
 * @property {number[]} reclaim
 */

/**
 * @typedef {object} Step
 * @property {number} number
 * @property {number} seat
 * @property {string} token
 * @property {"played" | "forced" | "spun"} how
 * @property {GameEvent[]} events
 * @property {Scene | null} scene
 */

/**
 * @typedef {object} Frame
 * @property {{turn: number, to_move: number | null, scores: number[]}} view
 * @property {Scene | null} scene
 * @property {string} prompt
 */

/**
 * @typedef {object} State
 * @property {Table} table
 * @property {You} you
 * @property {number} branch
 * @property {number} length
 * @property {number} start
 * @property {Step[]} steps
 * @property {Frame} frame
 * @property {{seat: number, gestures: Gesture[], spin: string | null} | null} turn
 */

/** @typedef {{connected: number[], spectators: number}} Presence */

/** @typedef {{number: number, frame: Frame, step: Step | null, gesture: Gesture | null}} Moment */

export {};
