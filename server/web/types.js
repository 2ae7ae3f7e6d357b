// The messages of docs/web.md, for the type checker. No browser loads this file.

/** @typedef {{id: number, name: string}} Player */
/** @typedef {{cards: number[], total: number, bust: boolean}} Hand */
/**
 * @template T
 * @typedef {{items: T[], more: boolean}} Page
 */

/**
 * @typedef {object} Game
 * @property {{seats: number, dealing: string}} [twentyone]
 * @property {{target: number, computer: string | null, hints: boolean}} [pig]
 * @property {{seats: number}} [craps]
 */

/**
 * @typedef {object} Place
 * @property {number | null} id
 * @property {string} name
 * @property {"here" | "away" | "offline" | "gone" | "computer"} presence
 * @property {boolean} asked
 * @property {boolean} active
 * @property {"win" | "tie" | "loss" | null} verdict
 * @property {Hand} [hand]
 * @property {number} [bank]
 * @property {number} [net]
 * @property {number} [bet]
 * @property {number} [score]
 * @property {number} [turn_total]
 */

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string | object} kind
 * @property {string} text
 * @property {string[]} answers
 * @property {number | null} up_to
 * @property {boolean} takes_salt
 * @property {number | null} seconds_left
 */

/**
 * @typedef {object} View
 * @property {"table"} type
 * @property {string} code
 * @property {string} title
 * @property {Game} game
 * @property {boolean} rehearsal
 * @property {"waiting" | "between" | "playing" | "closed"} stage
 * @property {number | null} you
 * @property {(Place | null)[]} seats
 * @property {number[]} dice
 * @property {Hand} [dealer]
 * @property {number} [point]
 * @property {boolean} arrival
 * @property {{round_ended?: object}[]} events
 * @property {boolean} drew
 * @property {string[]} lines
 * @property {Question | null} question
 * @property {{sit: boolean, start: boolean, rebuy: boolean, lead: boolean}} can
 * @property {string | null} cost_of_leaving
 * @property {string[]} [rules]
 */

/**
 * @typedef {object} Listing
 * @property {number} id
 * @property {string} code
 * @property {Game} game
 * @property {string[]} players
 * @property {number} free_seats
 * @property {boolean} started
 * @property {boolean} deserted
 */

/** @typedef {{player: Player, is_host: boolean, table: string | null}} Visitor */
/** @typedef {{wins: number, ties: number, losses: number}} Tally */
/** @typedef {{rank: number | null, player: Player, tallies: [string, Tally][]}} Standing */
/** @typedef {{rank: number, player: Player, points: number, opponents: number, margin: number, doing: unknown}} Entrant */
/** @typedef {{phase: "signing_up" | "playing" | "finished", places: Entrant[]}} Tournament */
/** @typedef {{number: number, at: number, result: {round: object}}} Played */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {Player} you
 * @property {string} room
 * @property {string} link
 * @property {string[]} contests
 * @property {string | null} seat
 * @property {{table: string, lines: string[]} | null} missed
 */

/**
 * Only the field that fits the request is there.
 * @typedef {object} Reply
 * @property {Page<Listing>} tables
 * @property {Page<Visitor>} who
 * @property {Page<Standing>} standings
 * @property {Page<Played>} history
 * @property {{events: Page<object>}} round
 * @property {Tournament | null} tournament
 * @property {{chances: number[]}} review
 */

/**
 * A refusal or a goodbye is a word, or an object with that word as its one key.
 * @typedef {string | Record<string, {seconds?: number, has_pin?: boolean}>} Reason
 */

/** @typedef {{type: "reply", reply: Reply, lines: string[]}} Replied */
/** @typedef {{type: "refused", refusal: Reason, text: string}} Refused */
/** @typedef {{type: "goodbye", goodbye: Reason, text: string}} Goodbye */
/** @typedef {{type: "departed", code: string}} Departed */

/**
 * @typedef {object} Notice
 * @property {"notice"} type
 * @property {string} text
 * @property {{chat?: {from: Player, text: string}, invitation?: {code: string}, renamed?: string, tournament?: string}} notice
 */

/** @typedef {{type: "room", room: string, link: string, contests: string[]}} Room */

/**
 * @typedef {object} Board
 * @property {"board"} type
 * @property {number} players
 * @property {Page<Listing>} tables
 * @property {Record<string, number[] | undefined>} scores
 * @property {Page<Standing> | null} standings
 * @property {Tournament | null} tournament
 * @property {string[]} lines
 */

/** @typedef {Welcome | Replied | Refused | View | Departed | Notice | Goodbye | Room | Board} Message */

export {};
