// What this browser keeps of its player. It has one for each room, so the next person finds no earlier one's token.

import { load, ROOM, remove, save, savedKeys } from "../../common/storage.js";

/** @typedef {{name: string, token: string}} Identity */

/** Whoever the room last let in. */
const PLAYER = `player.${ROOM}`;
/** In a tab's own storage: when they left its page. */
const LEFT_AT = `left.${ROOM}`;
/** Also the tab's own: whose chat they have hidden, and what they have dismissed. */
export const IGNORED = `ignored.${ROOM}`;
export const DISMISSED = `dismissed.${ROOM}`;
export const GREEDY_DISMISSED = `greedy.${ROOM}`;
/** A reload takes less, and a change of student takes more. */
const SAME_PERSON_WITHIN_MS = 5000;
/** The latest try. It is kept before it is sent, or a reload at the wrong moment would lose a new name. */
const TRIAL = `trial.${ROOM}`;
/** 0.2.0 kept a token under this and each name, and the last name, with nothing to say which server they were for. */
const [UNBOUND, UNBOUND_NAME] = ["token.", "name"];

/** @param {string} name */
const spelling = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
/** The same for `O’Neil` and `O'Neil`. @param {string} name */
const letters = (name) => spelling(name).replace(/[\p{P}\p{Lm}`]| \u0301/gu, "");

/** @param {string} key @returns {Identity | null} */
const read = (key) => JSON.parse(load("localStorage", key) ?? "null");
const unboundKeys = () => savedKeys().filter((key) => key.startsWith(UNBOUND));

export const savedPlayer = () => read(PLAYER);

/** The name that this browser last had. */
export const lastName = () =>
	savedPlayer()?.name ?? load("sessionStorage", UNBOUND_NAME) ?? load("localStorage", UNBOUND_NAME);

export const noteLeaving = () => save("sessionStorage", LEFT_AT, `${Date.now()}`);

/** Whether the player was in this tab a moment ago. It says so once. */
export function hasOnlyJustLeft() {
	const leftAt = Number(load("sessionStorage", LEFT_AT));
	remove("sessionStorage", LEFT_AT);
	return Date.now() - leftAt < SAME_PERSON_WITHIN_MS;
}

/** The token that was made for this name in this room. @param {string} name @param {Identity} latest It stands in for storage that is switched off. */
export const boundToken = (name, latest) =>
	[savedPlayer(), read(TRIAL), latest].find((it) => it?.token && spelling(it.name) === spelling(name))?.token;

/** Those that may be this name's here, with its own spelling's first. @param {string} name */
export function unboundTokens(name) {
	const alike = unboundKeys().filter((key) => letters(key.slice(UNBOUND.length)) === letters(name));
	return [...new Set([UNBOUND + spelling(name), ...alike].flatMap((key) => load("localStorage", key) ?? []))];
}

/** @param {Identity} identity */
export const saveTrial = ({ name, token }) => save("localStorage", TRIAL, JSON.stringify({ name, token }));

/** The room has shown that it knows the token, so no other is sent it from now on. @param {Identity} identity */
export function savePlayer({ name, token }) {
	forgetUnbound((it) => it === token);
	remove("localStorage", TRIAL);
	save("localStorage", PLAYER, JSON.stringify({ name, token }));
}

/** For a token that is known to be this room's. @param {string} token */
export function forgetToken(token) {
	forgetTheTabsChoices();
	forgetUnbound((it) => it === token);
	for (const key of [PLAYER, TRIAL]) if (read(key)?.token === token) remove("localStorage", key);
}

export function forgetEveryone() {
	forgetTheTabsChoices();
	forgetUnbound(() => true);
	for (const key of [PLAYER, TRIAL]) remove("localStorage", key);
}

function forgetTheTabsChoices() {
	for (const key of [IGNORED, DISMISSED, GREEDY_DISMISSED]) remove("sessionStorage", key);
}

/** Whether a change in another tab has taken this token away. @param {StorageEvent} change @param {string} token */
export const isForgottenBy = ({ key, oldValue, newValue }, token) =>
	!!token && !!key?.endsWith(PLAYER) && !!oldValue?.includes(token) && !newValue?.includes(token);

/** @param {(token: string | null) => boolean} goes */
function forgetUnbound(goes) {
	for (const key of unboundKeys()) if (goes(load("localStorage", key))) remove("localStorage", key);
	for (const store of /** @type {const} */ (["localStorage", "sessionStorage"])) {
		if (!unboundTokens(load(store, UNBOUND_NAME) ?? "").length) remove(store, UNBOUND_NAME);
	}
}

/** For a token or a salt. Plain HTTP has `getRandomValues`, but not `crypto.subtle`. */
export function randomHex() {
	const bytes = crypto.getRandomValues(new Uint8Array(32));
	return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
