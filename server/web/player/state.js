// All that the player's page knows. Signing out goes back to `emptyState`.

/** @import { App, SharedState } from "../common/app.js" */
/** @import { FieldsOf, Message } from "../common/link.js" */
/** @import { FromBrowser, LadderView, ListingView, Reply, ReplyView, TournamentView, Visitor } from "../types.js" */
/** @import { Door, Entry } from "./arriving/sign-in.js" */
/** @import { Greedy } from "./greedy/play.js" */
/** @import { Ending } from "./leaving/ending.js" */
/** @import { NewTable } from "./lobby/new-table.js" */
/** @import { LogLine } from "./news/log.js" */
/** @import { Scene } from "./table/pacing.js" */
/** @import { Bubble } from "./table/reactions.js" */
/** @import { Table } from "./table/steps.js" */
/** @import { Watch } from "./tournament/watch.js" */
import { SHARED_STATE } from "../common/app.js";
import { load } from "../common/storage.js";

/**
 * @typedef {object} PlayerState
 * @property {Entry} entry Who is coming in, or is in.
 * @property {Door | null} door What is asked of someone who is not in yet.
 * @property {Message<"welcome"> | null} welcome
 * @property {{code: string, isWatching: boolean} | null} linked The table that the player is on the way to.
 * @property {ListingView[] | null} tables
 * @property {Visitor[]} people
 * @property {NewTable | null} newTable
 * @property {Message<"patch"> | null} latest The table with every patch so far, which the screen may not have reached.
 * @property {Scene[]} scenes What waits to be shown.
 * @property {Scene | null} held The one that they wait for.
 * @property {Table | null} table As it is on the screen.
 * @property {Greedy | null} greedy The room's latest game of Greedy Pig.
 * @property {boolean} isDockInSight
 * @property {{words: string, until: number} | null} copying What came of copying a link.
 * @property {{view: TournamentView, received: number, news: string, wasSeenInPlay: boolean} | null} tournament
 * @property {number} declined The number of a tournament that is no longer to be offered at a table.
 * @property {TournamentView | null} report The tournament whose every place has been asked for.
 * @property {LadderView | null} ladder
 * @property {Watch} watch
 * @property {Ending[]} endings
 * @property {{code: string, text: string, label: string}[]} invitations
 * @property {{words: string | null} | null} pause
 * @property {string} announcement
 * @property {string} claim Word of another device that asks for the player's name.
 * @property {"not yet" | "open" | "over"} codeOffer
 * @property {string} savingFault
 * @property {LogLine[]} log
 * @property {boolean} isReadingBack
 * @property {Map<number, string>} ignored The names of those whose chat is hidden, by their ids.
 * @property {Bubble[]} bubbles
 * @property {boolean} isMuted
 * @property {boolean} vibrates
 * @property {boolean} isGoingBack That takes a moment, in which nothing else may be done to the history.
 */

/** @typedef {SharedState & PlayerState} State */
/** @typedef {{reply: FieldsOf<Reply>, lines: string[], view: FieldsOf<ReplyView>}} Answer */
/** @typedef {App<State, FromBrowser, Answer>} PlayerApp */

/** @returns {State} */
export const emptyState = () => ({
	...SHARED_STATE,
	entry: { name: "", token: "" },
	door: null,
	welcome: null,
	linked: null,
	tables: null,
	people: [],
	newTable: null,
	latest: null,
	scenes: [],
	held: null,
	table: null,
	greedy: null,
	isDockInSight: true,
	copying: null,
	tournament: null,
	declined: 0,
	report: null,
	ladder: null,
	watch: { code: "", notBefore: 0, declined: "" },
	endings: [],
	invitations: [],
	pause: null,
	announcement: "",
	claim: "",
	codeOffer: "not yet",
	savingFault: "",
	log: [],
	isReadingBack: false,
	ignored: new Map(),
	bubbles: [],
	isMuted: false,
	vibrates: load("localStorage", "alert") !== "off",
	hasSound: load("localStorage", "sound") === "on",
	isGoingBack: false,
});

/** @param {PlayerApp} app @param {Partial<Table>} changes */
export function changeTable(app, changes) {
	if (app.state.table) app.set({ table: { ...app.state.table, ...changes } });
}
