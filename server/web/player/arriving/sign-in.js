// Coming in, and what follows when the server says no.

/** @import { Message } from "../../common/link.js" */
/** @import { BrowserEntry } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { kindOf } from "../../common/link.js";
import { CLASS, load, remove, save } from "../../common/storage.js";
import { emptyState } from "../state.js";
import { deleteToken, randomHex, savedToken, saveToken, tokenKey, tokenOfAnotherSpelling } from "./tokens.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} token
 * @property {string} [password]
 * @property {string} [pin]
 * @property {boolean} [isUnasked] No one has said yet that they are the one who came last.
 */

/**
 * @typedef {object} Door
 * @property {"continue" | "name" | "password" | "pin"} asks
 * @property {string} [error]
 * @property {string} [farewell]
 * @property {number} [tries]
 */

const AFTER_ANOTHER_CLASS = "?next-class";
/** Tells this load of the page from any other. */
const RUN = crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {State} state @returns {BrowserEntry} */
export const greeting = ({ entry, welcome }) => ({
	name: entry.name,
	token: entry.token,
	password: entry.password || null,
	pin: entry.pin || null,
	only_if_seated: !!entry.isUnasked,
	class: CLASS,
	run: RUN,
	reconnecting: !!welcome,
	patches: true,
});

/** @param {PlayerApp} app */
export function startSignIn(app) {
	// Two tabs can be two people, and a new tab offers whoever came last.
	const own = load("sessionStorage", "name");
	const name = own ?? load("localStorage", "name");
	if (location.search === AFTER_ANOTHER_CLASS) {
		// No one has touched this page since another class had it, so not even a seat lets it in unasked.
		history.replaceState(null, "", "/");
		const farewell = "The host has opened another class. Come in if it is yours.";
		showDoor(app, name ? { asks: "continue" } : { asks: "name", farewell }, { name: name ?? "", token: "" });
	} else if (name) signIn(app, { name, isUnasked: !own });
	else showDoor(app, { asks: "name" });
}

/** @param {PlayerApp} app @param {Omit<Entry, "token">} given */
export function signIn(app, given) {
	const last = app.state.entry;
	// With storage switched off, the last try's token is the only one that there is.
	const token = savedToken(given.name) || (tokenKey(given.name) === tokenKey(last.name) && last.token) || randomHex();
	connect(app, { ...given, token });
}

/** @param {PlayerApp} app @param {Entry} entry */
function connect(app, entry) {
	// The token is kept before it is sent, or a reload at the wrong moment would lose the name.
	saveToken(entry);
	app.set({ entry });
	app.link.open();
}

/** The name is the server's, which the host may have changed. @param {PlayerApp} app @param {Message<"welcome">} welcome */
export function signedIn(app, welcome) {
	const entry = { name: welcome.you.name, token: app.state.entry.token };
	saveToken(entry);
	save("sessionStorage", "name", entry.name);
	save("localStorage", "name", entry.name);
	app.set({ welcome, entry, door: null });
}

/** Nothing of the last player stays, unless `entry` is theirs. @param {PlayerApp} app @param {Door} door @param {Entry} entry */
export function showDoor(app, door, entry = { name: "", token: "" }) {
	const { linked, speaker, isGoingBack } = app.state;
	const tries = (app.state.door?.tries ?? 0) + 1;
	app.link.close();
	app.set({ ...emptyState(), linked, speaker, isGoingBack, entry, door: { ...door, tries } });
}

/** @param {PlayerApp} app @param {Message<"refused" | "goodbye">} message */
export async function turnedAway(app, message) {
	const { entry } = app.state;
	const reason = message.type === "refused" ? message.refusal : message.goodbye;
	const [kind, error] = [kindOf(reason), message.text];
	// A new page has that class's tokens, and nothing of this player on its screen.
	if (kind === "other_class") return location.replace(`/${AFTER_ANOTHER_CLASS}`);
	if (kind === "not_seated") return showDoor(app, { asks: "continue" }, entry);
	if (["released", "no_longer_known", "forgotten"].includes(kind)) {
		forget(entry);
		return showDoor(app, { asks: "name", error });
	}
	const token = kind === "name_taken" && (await tokenOfAnotherSpelling(entry));
	if (app.state.entry !== entry) return;
	if (token) {
		deleteToken(entry.token);
		return connect(app, { ...entry, token });
	}
	const hasPin =
		typeof reason === "object" ? "name_taken" in reason && reason.name_taken.has_pin : kind === "wrong_pin";
	const asks = hasPin ? "pin" : ["password_needed", "wrong_password"].includes(kind) ? "password" : "name";
	showDoor(app, { asks, error }, entry);
}

/** Deletes a player's token, and stops this browser from starting with their name. @param {Entry} entry */
export function forget({ name, token }) {
	deleteToken(token);
	remove("sessionStorage", "name");
	if (tokenKey(load("localStorage", "name") ?? "") === tokenKey(name)) remove("localStorage", "name");
}
