// The messages of the host's page, for the type checker. No browser loads this file.

/** @import { Refused, Tournament } from "../types.js" */

/** @typedef {string | object} Order */
/** @typedef {{label: string, order: Order, warning: {question: string, cost: string} | null}} Control */

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {"here" | "stuck" | "offline" | "absent"} state
 * @property {string} place
 * @property {string | null} trouble
 * @property {string[]} tags
 * @property {Control[]} controls
 */

/**
 * @typedef {object} Overview
 * @property {"overview"} type
 * @property {string[]} warnings
 * @property {Person[]} people
 * @property {{id: number, title: string, players: string[], close: Control}[]} tables
 * @property {Tournament | null} tournament
 * @property {Control[]} tournament_controls
 * @property {{label: string, is_on: boolean, flip: Order}[]} switches
 * @property {[string, Control][]} refused_names
 * @property {[string, Control][]} banned_addresses
 * @property {[string, string][]} chat
 * @property {Control} free_absent_names
 */

/** @typedef {{name: string, label: string, usual: number, most: number}} NumberField */
/** @typedef {{label: string, order: string, fields: NumberField[]}} TournamentForm */
/** @typedef {{type: "host_welcome", room: string, link: string, ssh?: string, forms: TournamentForm[]}} HostWelcome */

/**
 * Only the field that fits the request is there.
 * @typedef {object} Answer
 * @property {string[]} lines
 * @property {{number: number, opened_at: number | null, words: string}[]} tournaments
 * @property {string} file
 */

/** @typedef {HostWelcome | Overview | Refused} HostMessage */

export {};
