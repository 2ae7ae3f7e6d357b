// Coming in, and what follows when the server says no.

/** @import { FieldsOf, Message } from "../../common/link.js" */
/** @import { BrowserEntry, Refusal } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { kindOf } from "../../common/link.js";
import { emptyState } from "../state.js";
import {
	boundToken,
	forgetToken,
	hasOnlyJustLeft,
	lastName,
	randomHex,
	savedPlayer,
	savePlayer,
	saveTrial,
	unboundTokens,
} from "./tokens.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} token
 * @property {string} [password]
 * @property {string} [pin]
 * @property {boolean} [isUnasked] No one has said yet that they are the one who came last.
 * @property {"ask_the_host" | "stop_asking"} [intent]
 * @property {string[]} [untried] If there are these, even none, the token may be another server's.
 */

/**
 * @typedef {object} Door
 * @property {"continue" | "name" | "password" | "whose" | "proof"} asks
 * @property {{free: string, has_pin: boolean}} [taken] What the server has said of a name that is in use.
 * @property {number} [number] That of the request to the host.
 * @property {string} [error]
 * @property {string} [farewell]
 * @property {number} [tries]
 */

const AFTER_ANOTHER_ROOM = "?next-class";
/** Tells this load of the page from any other. */
const RUN = crypto.getRandomValues(new Uint32Array(1))[0];
const NO_ONE = { name: "", token: "" };

/** @param {State} state @returns {BrowserEntry} */
export const greeting = ({ entry, welcome }) => ({
	name: entry.name,
	token: entry.token,
	password: entry.password || null,
	pin: entry.pin || null,
	only_if_seated: !!entry.isUnasked,
	run: RUN,
	reconnecting: !!welcome,
	intent: entry.untried ? "play_if_known" : entry.intent,
	patches: true,
});

/** @param {PlayerApp} app */
export function startSignIn(app) {
	const [name, isUnasked] = [lastName(), !hasOnlyJustLeft()];
	if (location.search === AFTER_ANOTHER_ROOM) {
		// No one has touched this page since another room had it, so not even a seat lets it in unasked.
		history.replaceState(null, "", "/");
		const [player, farewell] = [savedPlayer(), "Another class or room is here now. Come in if it is yours."];
		showDoor(app, player ? { asks: "continue" } : { asks: "name", farewell }, player ?? NO_ONE);
	} else if (savedPlayer() && name) signIn(app, { name, isUnasked });
	else tryTokens(app, { name: name ?? "", isUnasked }, name ? unboundTokens(name) : []);
}

/** Back can bring the page out of the browser's memory just as it was left, and for someone else. @param {PlayerApp} app */
export function resume(app) {
	if (hasOnlyJustLeft() || !app.state.welcome) return;
	app.link.close();
	app.set({ ...emptyState(), speaker: app.state.speaker });
	startSignIn(app);
}

/** @param {PlayerApp} app @param {Omit<Entry, "token">} given */
export function signIn(app, given) {
	const { entry } = app.state;
	const token = boundToken(given.name, entry.untried ? NO_ONE : entry);
	if (token) connect(app, { ...given, token });
	else tryTokens(app, given, unboundTokens(given.name));
}

/** If the room knows none of them, a name that someone has typed gets a new one. @param {PlayerApp} app @param {Omit<Entry, "token">} given @param {string[]} tokens */
function tryTokens(app, given, [token, ...untried]) {
	if (token) connect(app, { ...given, token, untried });
	else if (app.state.door) connect(app, { ...given, token: randomHex(), untried: undefined });
	else showDoor(app, { asks: "name" });
}

/** @param {PlayerApp} app @param {Entry} entry */
export function connect(app, entry) {
	if (!entry.untried) saveTrial(entry);
	app.set({ entry });
	app.link.open();
}

/** The name is the server's, which the host may have changed. @param {PlayerApp} app @param {Message<"welcome">} welcome */
export function signedIn(app, welcome) {
	const entry = { name: welcome.you.name, token: app.state.entry.token };
	savePlayer(entry);
	app.set({ welcome, entry, door: null });
}

/** Nothing of the last player stays, unless `entry` is theirs. @param {PlayerApp} app @param {Door} door @param {Entry} entry */
export function showDoor(app, door, entry = NO_ONE) {
	const { linked, speaker, isGoingBack } = app.state;
	const tries = (app.state.door?.tries ?? 0) + 1;
	app.link.close();
	app.set({ ...emptyState(), linked, speaker, isGoingBack, entry, door: { ...door, tries } });
}

/** The host is asked at once. A code that is typed meanwhile does without them. @param {PlayerApp} app @param {string} [error] */
export function askTheHost(app, error) {
	const { door, entry } = app.state;
	showDoor(app, { ...door, asks: "proof", error });
	connect(app, { ...entry, pin: undefined, intent: "ask_the_host" });
}

/** Any request to the host is taken back. @param {PlayerApp} app */
export function chooseAnotherName(app) {
	const { door, entry } = app.state;
	const name = door?.taken?.free ?? "";
	showDoor(app, { asks: "name" }, { name, token: "", password: entry.password });
	if (door?.asks === "proof") connect(app, { ...entry, name, intent: "stop_asking" });
}

/** @param {PlayerApp} app @param {Message<"refused" | "goodbye">} message */
export function turnedAway(app, message) {
	const { entry, door } = app.state;
	const [reason, error] = [message.type === "refused" ? message.refusal : message.goodbye, message.text];
	const details = /** @type {FieldsOf<Refusal>} */ (reason);
	switch (kindOf(reason)) {
		case "other_class":
			// A new page has that room's token, and nothing of this player on its screen.
			return location.replace(`/${AFTER_ANOTHER_ROOM}`);
		case "not_seated":
			savePlayer(entry);
			return showDoor(app, { asks: "continue" }, savedPlayer() ?? entry);
		case "no_longer_known":
			return entry.untried ? tryTokens(app, entry, entry.untried) : forget(app, { error });
		case "released":
		case "forgotten":
		case "moved":
			return forget(app, { error });
		case "name_taken":
			return showDoor(app, { asks: "whose", taken: details.name_taken }, entry);
		case "awaiting_host":
			app.set({ door: door && { ...door, number: details.awaiting_host.number } });
			return app.link.open();
		case "claim_refused":
			// The name's box must not appear under a code that is being typed.
			return door?.asks === "proof" && showDoor(app, { ...door, asks: "whose", number: 0, error }, entry);
		case "wrong_pin":
			return askTheHost(app, "That is not the rejoin code or PIN for this name. Try again, or wait for the host.");
		case "password_needed":
		case "wrong_password":
			return showDoor(app, { asks: "password", error }, entry);
		default:
			return showDoor(app, { asks: "name", error }, entry);
	}
}

/** Deletes the player's token, and wipes the screen. @param {PlayerApp} app @param {{error?: string, farewell?: string}} why */
export function forget(app, why) {
	forgetToken(app.state.entry.token);
	showDoor(app, { asks: "name", ...why });
}
