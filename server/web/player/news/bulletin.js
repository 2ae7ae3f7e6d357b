// What the host has put before the whole room: a pause, and an announcement.

/** @import { PlayerApp, State } from "../state.js" */
import { h } from "../../common/dom.js";
import { load, remove, save } from "../../common/storage.js";
import { DISMISSED } from "../arriving/tokens.js";
import { changeDraft } from "../table/dock/answer.js";
import { answerIfAutomatic } from "../table/steps.js";
import { alertPlayer } from "./alert.js";

/** @param {State} state */
export const pauseBar = ({ pause }) =>
	pause &&
	h(
		"section#pause",
		{ role: "alert" },
		h("h2", "Paused"),
		h("p", h("bdi", pause.words ?? "The host has paused the room.")),
		h("small", "No clock is running, and you keep your place."),
	);

/** @param {PlayerApp} app @param {string | null} words */
export function pause(app, words) {
	app.set({ pause: { words }, sheet: null });
	alertPlayer(app.state);
}

/** Any answer that was on its way has been refused. @param {PlayerApp} app */
export function resume(app) {
	app.set({ pause: null });
	changeDraft(app, { isSent: false, mistake: "" });
	if (app.state.table) answerIfAutomatic(app);
	alertPlayer(app.state);
}

/** The server tells of it again after a reload. @param {PlayerApp} app @param {string} announcement Nothing, once it has been taken down. */
export function announce(app, announcement) {
	if (announcement === load("sessionStorage", DISMISSED)) return;
	remove("sessionStorage", DISMISSED);
	app.set({ announcement });
}

/** @param {PlayerApp} app */
export function dismissAnnouncement(app) {
	save("sessionStorage", DISMISSED, app.state.announcement);
	app.set({ announcement: "" });
}
