// Starts the projector's page.

/** @import { SharedState } from "../common/app.js" */
/** @import { Message } from "../common/link.js" */
/** @import { BoardEntry, ToBrowser } from "../types.js" */
/** @import { Fit } from "./fitted-list.js" */
import { App, SHARED_STATE } from "../common/app.js";
import { boxOf, focus } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Link } from "../common/link.js";
import { outageBar } from "../common/overlay.js";
import { load, save } from "../common/storage.js";
import { board } from "./board.js";
import { playTheNews } from "./sounds.js";

/**
 * @typedef {object} BoardState
 * @property {string} password
 * @property {string | null} refusal While the password is asked for.
 * @property {Message<"room"> | null} room
 * @property {Message<"board"> | null} board
 * @property {number} turnedAt When the tournament last moved on, which turns every list back to its first page.
 * @property {Record<string, Fit | undefined>} fits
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
const stageOf = (board) => `${board?.tournament_view?.number} ${board?.tournament_view?.heading}`;

/** @param {BoardApp} app @param {ToBrowser} message */
function receive(app, message) {
	if (message.type === "refused") {
		app.set({ room: null, board: null, refusal: message.refusal === "password_needed" ? "" : message.text });
	} else if (message.type === "room") {
		save("sessionStorage", "board-password", app.state.password);
		app.set({ room: message, refusal: null });
	} else if (message.type === "board") {
		app.set({
			board: message,
			avatars: new Map(message.avatars),
			isSilenced: message.bulletin.is_silenced,
			turnedAt: stageOf(message) === stageOf(app.state.board) ? app.state.turnedAt : Date.now(),
		});
	}
}

/** @type {State} */
const state = { ...SHARED_STATE, password: "", refusal: null, room: null, board: null, turnedAt: Date.now(), fits: {} };
/** @type {BoardApp} */
const app = new App(state, page, new Link("board"), [playTheNews]);
app.link.greeting = () => /** @satisfies {BoardEntry} */ ({ password: app.state.password || null });
app.link.onmessage = (message) => receive(app, message);
connect(app, load("sessionStorage", "board-password") ?? "");
