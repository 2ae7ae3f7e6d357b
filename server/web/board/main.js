// Starts the projector's page.

/** @import { SharedState } from "../common/app.js" */
/** @import { Message } from "../common/link.js" */
/** @import { BoardEntry, GreedyBoard, ToBrowser } from "../types.js" */
/** @import { Fit } from "./fitted-list.js" */
/** @import { Climbs } from "./tournament/leaders.js" */
import { App, SHARED_STATE } from "../common/app.js";
import { boxOf, focus } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Link } from "../common/link.js";
import { outageBar } from "../common/overlay.js";
import { Remote } from "../common/remote.js";
import { load, save } from "../common/storage.js";
import { board } from "./board.js";
import { pressKey } from "./greedy/greedy.js";
import { playGreedy, playTheNews, playThePodium } from "./sounds.js";
import { climbsAfter } from "./tournament/leaders.js";

/**
 * @typedef {object} BoardState
 * @property {string} password
 * @property {string | null} refusal While the password is asked for.
 * @property {Message<"room"> | null} room
 * @property {Message<"board"> | null} board
 * @property {number} turnedAt When the tournament last moved on, which turns every list back to its first page and starts a podium.
 * @property {Record<string, Fit | undefined>} fits
 * @property {Climbs} climbs
 * @property {GreedyBoard | null} greedy
 * @property {number} greedyReceived When its clock was read.
 * @property {Remote} remote
 * @property {number} remoteHeard When the host's page was last known to be open in this browser.
 */

/** @typedef {SharedState & BoardState} State */
/** @typedef {App<State, unknown, unknown>} BoardApp */

/** @param {State} state */
const page = (state) => [
	outageBar(state),
	state.refusal !== null && passwordForm(state.refusal),
	// With the server gone, what it last said may no longer be so.
	!state.outage && state.room && state.board && board(state, state.room, state.board),
];

/** @param {string} refusal */
const passwordForm = (refusal) =>
	h(
		"form.sign-in.panel",
		{ onsubmit: (app, submission) => connect(app, boxOf(submission, "password").value) },
		h("h2", "The board"),
		h("label", "The room’s password", h("input#password", { type: "password", autocomplete: "off", mounted: focus })),
		h("p.error", { role: "alert" }, refusal),
		h("button.primary.big", "Show"),
	);

/** @param {BoardApp} app @param {string} password */
function connect(app, password) {
	app.set({ password });
	app.link.open();
}

/** @param {State["board"]} board */
const stageOf = (board) =>
	`${board?.tournament_view?.number} ${board?.tournament_view?.heading} ${board?.highlights?.games.length === 0}`;

/** @param {BoardApp} app @param {ToBrowser} message */
function receive(app, message) {
	if (message.type === "refused") {
		app.set({ room: null, board: null, refusal: message.refusal === "password_needed" ? "" : message.text });
	} else if (message.type === "room") {
		save("sessionStorage", "board-password", app.state.password);
		app.set({ room: message, refusal: null, greedy: null });
	} else if (message.type === "greedy_board") {
		// A clock that was read again at each choice would stumble, since it is in whole seconds.
		const [view, known] = [message.game?.view, app.state.greedy?.view];
		const isSameClock = view?.step === known?.step && view?.seconds_left === known?.seconds_left;
		app.set({ greedy: message.game, greedyReceived: isSameClock ? app.state.greedyReceived : Date.now() });
	} else if (message.type === "board") {
		app.set({
			board: message,
			climbs: climbsAfter(app.state, message),
			avatars: new Map(message.avatars),
			isSilenced: message.bulletin.is_silenced,
			turnedAt: stageOf(message) === stageOf(app.state.board) ? app.state.turnedAt : Date.now(),
		});
	}
}

/** @type {State} */
const state = {
	...SHARED_STATE,
	password: "",
	refusal: null,
	room: null,
	board: null,
	turnedAt: Date.now(),
	fits: {},
	climbs: new Map(),
	greedy: null,
	greedyReceived: 0,
	remote: new Remote(() => app.set({ remoteHeard: Date.now() })),
	remoteHeard: 0,
};
/** @type {BoardApp} */
const app = new App(state, page, new Link("board"), [playTheNews, playThePodium, playGreedy]);
app.link.greeting = () => /** @satisfies {BoardEntry} */ ({ password: app.state.password || null });
app.link.onmessage = (message) => receive(app, message);
addEventListener("keydown", (key) => pressKey(app, key));
connect(app, load("sessionStorage", "board-password") ?? "");
