// What the page uses of the messages in docs/json.md, for the type checker. No browser loads this file.

/** @typedef {{id: number, name: string}} Player */
/** @typedef {{cards: number[], total: number, bust: boolean}} Hand */
/**
 * @template T
 * @typedef {{items: T[], more: boolean}} Page
 */

/** @typedef {{kind: string, name: string, key: string, summary: string}} Game */
/** @typedef {Record<string, string | number | boolean>} Setting */

/**
 * @typedef {object} FormRow
 * @property {string} field
 * @property {string} label
 * @property {string | null} when_on
 * @property {Setting} chosen
 * @property {{setting: Setting, label: string}[]} choices
 */

/**
 * @typedef {object} Offer
 * @property {string} action
 * @property {string | number | object} [target]
 * @property {string} label
 * @property {string} keys
 * @property {"main" | "tool" | "extra"} prominence
 * @property {number} after_seconds
 * @property {string} [cost]
 */

/** @typedef {{text: string, emphasis: string}} Phrase */
/** @typedef {{table: string, lines: string[]}} Parting */

/**
 * @typedef {object} SeatView
 * @property {number | null} id
 * @property {string} name
 * @property {boolean} is_bot
 * @property {"here" | "away" | "offline" | "gone" | "computer"} presence
 * @property {string | null} absence
 * @property {boolean} asked
 * @property {boolean} active
 * @property {"win" | "tie" | "loss" | null} verdict
 * @property {{text: string} | null} note
 * @property {Hand} [hand]
 * @property {number} [bank]
 * @property {number} [net]
 * @property {number} [bet]
 * @property {number} [score]
 * @property {number} [turn_total]
 * @property {string} [place]
 * @property {string} [need]
 */

/** @typedef {{place: string | null, name: string, result: string, is_winner: boolean, is_own: boolean}} PodiumPlace */
/** @typedef {{name: string, is_own: boolean}} Queued */
/** @typedef {{answer: string, label: string, keys: string}} Choice */
/** @typedef {{label: string, suggested: number, presets: number[], up_to: number}} AmountEntry */

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {string} title
 * @property {string} in_full
 * @property {Choice[]} choices
 * @property {AmountEntry | null} amount
 * @property {boolean} is_automatic
 * @property {boolean} takes_salt
 * @property {number | null} seconds_left
 */

/**
 * @typedef {object} View
 * @property {"table"} type
 * @property {string} code
 * @property {string} title
 * @property {string} short_title
 * @property {string} game_kind
 * @property {number | null} target
 * @property {boolean} rehearsal
 * @property {boolean} is_in_a_tournament
 * @property {string | null} cost_when_called
 * @property {"waiting" | "between" | "playing" | "closed"} stage
 * @property {number | null} you
 * @property {(SeatView | null)[]} seats
 * @property {number[]} dice
 * @property {Hand} [dealer]
 * @property {number} [point]
 * @property {{text: string} | null} caption
 * @property {string | null} explanation
 * @property {string} [progress]
 * @property {string} [standing]
 * @property {Queued[]} [queue]
 * @property {PodiumPlace[]} [podium]
 * @property {Offer[]} [together]
 * @property {boolean} arrival
 * @property {{round_ended?: object, play?: {match?: string}}[]} events
 * @property {boolean} drew
 * @property {{kind: string, text: string}[]} story
 * @property {Question | null} question
 * @property {Offer[]} offers
 * @property {string | null} cost_of_leaving
 * @property {string} warning
 * @property {Phrase | null} outcome
 * @property {number} position
 * @property {boolean} kept_waiting
 * @property {string | null} status
 * @property {string | null} how_it_starts
 * @property {string | null} watching
 * @property {string[]} [rules]
 */

/**
 * @typedef {object} ListingView
 * @property {string} code
 * @property {string} title
 * @property {string[]} players
 * @property {number} seats
 * @property {number} [queued]
 * @property {string} state
 * @property {Offer[]} offers
 */

/** @typedef {{player: Player, is_host: boolean, table: string | null}} Visitor */
/** @typedef {{wins: number, ties: number, losses: number}} Tally */
/** @typedef {{rank: number | null, player: Player, tallies: [string, Tally][]}} Standing */
/** @typedef {{before: string, seconds: number | null, after: string}} TimedText */
/** @typedef {{shown_rank: string, player: Player, figures: string[], is_own: boolean, absence: string | null, tie_break: string | null}} Entrant */
/** @typedef {{info: {number: number, opened_at: number | null}}} TournamentListing */

/**
 * @typedef {object} TournamentWait
 * @property {TimedText | null} headline
 * @property {{name: string, why: string, seconds: number}[]} awaited
 * @property {{code: string, names: string[]}[]} games
 * @property {string | null} bye
 */

/**
 * @typedef {object} Tournament
 * @property {number} number
 * @property {string} heading
 * @property {"signing_up" | "playing" | "finished"} phase
 * @property {TimedText | null} sentence
 * @property {boolean} is_following
 * @property {Offer | null} call
 * @property {Offer | null} offer
 * @property {number} entrants
 * @property {string[]} columns
 * @property {Entrant[]} places
 * @property {Player[]} newcomers
 * @property {string} newcomers_title
 * @property {string} note
 * @property {TournamentWait} wait
 * @property {PodiumPlace[]} podium
 */

/** @typedef {{type: "tournament", view: Tournament}} TournamentNews */
/** @typedef {{number: number, at: number, result: {round: object}}} Played */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {Player} you
 * @property {string} room
 * @property {string} link
 * @property {string[]} contests
 * @property {Game[]} games
 * @property {string | null} seat
 * @property {Parting | null} missed
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{title: string, low: number, high: number, ticks: {value: number, label: string}[]}} Axis */
/** @typedef {{label: string, is_main: boolean, points: Point[]}} Marks */
/** @typedef {{description: string, x: Axis, y: Axis, line: Point[], marks: Marks[]}} Chart */

/**
 * @typedef {object} Review
 * @property {string} headline
 * @property {string} reason
 * @property {{title: string, text: string} | null} lesson
 * @property {Chart | null} chart
 * @property {{lines: string[]}} figures
 */

/**
 * Only the field that fits the request is there.
 * @typedef {object} Reply
 * @property {Page<{id: number}>} tables
 * @property {Page<Visitor>} who
 * @property {Page<Standing>} standings
 * @property {Page<Played>} history
 * @property {{events: Page<object>}} round
 * @property {object | null} tournament_report
 * @property {Page<TournamentListing>} tournaments
 * @property {Review} explained_review
 */

/**
 * A refusal or a goodbye is a word, or an object with that word as its one key.
 * @typedef {string | Record<string, {seconds?: number, has_pin?: boolean}>} Reason
 */

/** @typedef {{by: string, label: string, is_chosen: boolean}} Ranking */
/** @typedef {Tournament & {listings: ListingView[], rows: FormRow[], csv: string[], rankings: Ranking[]}} ReplyView As for a reply. */
/** @typedef {{type: "reply", reply: Reply, lines: string[], view: ReplyView}} Replied */
/** @typedef {{type: "refused", refusal: Reason, text: string}} Refused */
/** @typedef {{type: "goodbye", goodbye: Reason, text: string}} Goodbye */
/** @typedef {{type: "departed", code: string, result: string[], ending: Ending | null}} Departed */
/** @typedef {{headlines: Phrase[], awaits_result: boolean, again: Offer | null, together?: Offer[]}} Ending */

/**
 * @typedef {object} Notice
 * @property {"notice"} type
 * @property {string} text
 * @property {string | NoticeFields} notice
 */

/**
 * Only one of these is there.
 * @typedef {object} NoticeFields
 * @property {{from: Player, text: string}} [chat]
 * @property {object} [hurry]
 * @property {{code: string}} [invitation]
 * @property {string} [invitation_ended]
 * @property {Parting} [parting]
 * @property {string} [renamed]
 * @property {string} [tournament]
 * @property {string} [tournament_open]
 */

/** @typedef {{type: "room", room: string, link: string, ssh?: string, contests: string[]}} Room */

/**
 * @typedef {object} Board
 * @property {"board"} type
 * @property {number} players
 * @property {ListingView[]} listings
 * @property {Record<string, number[] | undefined>} scores
 * @property {Page<Standing> | null} standings
 * @property {string} ranked_by
 * @property {Tournament | null} tournament_view
 */

/** @typedef {Welcome | Replied | Refused | View | Departed | Notice | TournamentNews | Goodbye | Room | Board} Message */

export {};
