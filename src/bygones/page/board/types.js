/** The drawing as the server sends it. `core/drawing/scene.py` and `core/events.py` explain it. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size & {id: string, label: string, round: boolean}} Spot */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {string} backdrop
 * @property {Spot[]} spots
 * @property {Record<string, string>} looks
 * @property {Panel[]} [shapes]
 * @property {number} [unit]
 * @property {number[] | null} [crop]
 * @property {number | null} [seat]
 */

/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {string} panel
 * @property {string} look
 * @property {number} x
 * @property {number} y
 * @property {string} label
 * @property {string} spot
 * @property {number} angle
 * @property {Record<string, number[]>} [at]
 */

/** @typedef {{title: string, columns: string[], rows: string[][]}} ScorePad */

/**
 * @typedef {object} Scene
 * @property {string} main
 * @property {string[]} tray
 * @property {string[]} aside
 * @property {Piece[]} pieces
 * @property {Record<string, string>} marks
 * @property {string[]} notes
 * @property {ScorePad[]} sheets
 */

/**
 * @typedef {object} Gesture
 * @property {string} token
 * @property {string} label
 * @property {string[]} picks
 * @property {string} confirm
 * @property {string[]} covers
 * @property {string[]} [badges]
 * @property {string[]} [prompts]
 * @property {boolean} [row]
 * @property {number | null} [score]
 */

/**
 * @typedef {object} GameEvent
 * @property {string} kind
 * @property {string} text
 * @property {number} rule
 * @property {number | null} seat
 * @property {string} piece
 * @property {string[]} path
 */

export {};
