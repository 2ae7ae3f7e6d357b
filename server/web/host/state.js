// All that the host's page knows.

/** @import { App, SharedState } from "../common/app.js" */
/** @import { FieldsOf, Message } from "../common/link.js" */
/** @import { FromHost, HostAnswer, Overview, PastTournament } from "../types.js" */
import { SHARED_STATE } from "../common/app.js";

/**
 * @typedef {object} HostState
 * @property {string} key It stays with this tab alone, and never enters its address.
 * @property {string | null} locked Why there is no key, while one is asked for.
 * @property {Message<"host_welcome"> | null} welcome
 * @property {Overview | null} overview
 * @property {string} search
 * @property {string} game The kind of tournament whose form is shown.
 * @property {string[]} lookedAt The refused names that the host has seen, which are no longer news.
 * @property {PastTournament[]} tournaments
 * @property {[number: number, started: number][]} greedyGames
 * @property {string | null} listedFor How the latest contests stood, and what everyone was called, when those were fetched.
 */

/** @typedef {SharedState & HostState} State */
/** @typedef {App<State, FromHost, FieldsOf<HostAnswer>>} HostApp */

/** @type {State} */
export const EMPTY_STATE = {
	...SHARED_STATE,
	key: "",
	locked: null,
	welcome: null,
	overview: null,
	search: "",
	game: "",
	lookedAt: [],
	tournaments: [],
	greedyGames: [],
	listedFor: null,
};
