// Each name has its own token, so people who share a computer do not share a player.

import { load, remove, save, savedKeys } from "./storage.js";

/** @param {string} name */
const tokenKey = (name) => `token.${name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()}`;

/** Undoes what a phone substitutes, as `protocol/src/values/punctuation.rs` does. @param {string} key */
const plainPunctuation = (key) =>
	key
		.replace(/[’‘‚‛ʼʻ′`]| \u0301/g, "'")
		.replace(/[”“„‟«»]/g, '"')
		.replace(/[-–—‐‒―−]+/g, "-");

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => plainPunctuation(tokenKey(one)) === plainPunctuation(tokenKey(other));

/**
 * The keys that have a token for a name, however it is punctuated. Its own spelling is first, since
 * an old room may have a player for each.
 * @param {string} name
 */
function savedTokenKeys(name) {
	const own = tokenKey(name);
	const alike = savedKeys().filter((key) => plainPunctuation(key) === plainPunctuation(own));
	return [...alike.filter((key) => key === own), ...alike.filter((key) => key !== own)];
}

/** The token that is saved for a name. With none, it saves `otherwise`. @param {string} name @param {string} otherwise */
export function tokenFor(name, otherwise) {
	const [key = tokenKey(name)] = savedTokenKeys(name);
	const token = load("localStorage", key) || otherwise;
	save("localStorage", key, token);
	return token;
}

/** @param {{name: string, token: string}} player */
export const saveToken = ({ name, token }) => save("localStorage", tokenKey(name), token);

/** Under every name that it has had. @param {string} token */
export function deleteToken(token) {
	for (const key of savedKeys()) if (load("localStorage", key) === token) remove("localStorage", key);
}

/**
 * Drops the token that the server did not know if another spelling has one, and says whether it did.
 * Version 0.1.0 saved a token for each spelling that was tried, even one that was refused.
 * @param {{name: string, token: string}} player
 */
export function moveToNextToken({ name, token }) {
	const [refused, next] = savedTokenKeys(name);
	if (!next || load("localStorage", refused) !== token) return false;
	remove("localStorage", refused);
	return true;
}
