// Each name has its own token, so people who share a computer do not share a player.

import { load, remove, save, savedKeys } from "../../common/storage.js";

const PREFIX = "token.";

/** Browsers hold tokens under these keys, so their spelling stays as it is. @param {string} name */
export const tokenKey = (name) => PREFIX + name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} name */
export const savedToken = (name) => load("localStorage", tokenKey(name));

/** @param {{name: string, token: string}} player */
export const saveToken = ({ name, token }) => save("localStorage", tokenKey(name), token);

/** Under every name that it has had. @param {string} token */
export function deleteToken(token) {
	for (const key of savedKeys()) if (load("localStorage", key) === token) remove("localStorage", key);
}

/**
 * Another token that this browser has for the same name, as `O’Neil` is for `O'Neil`.
 * The server says which spellings are the same.
 * @param {{name: string, token: string}} refused
 */
export async function tokenOfAnotherSpelling({ name, token }) {
	const others = savedKeys().filter((key) => key.startsWith(PREFIX) && load("localStorage", key) !== token);
	if (!others.length) return null;
	const [own, ...theirs] = await Promise.all([name, ...others.map((key) => key.slice(PREFIX.length))].map(folded));
	const alike = others.find((_, at) => own && theirs[at] === own);
	return alike ? load("localStorage", alike) : null;
}

/** @param {string} name */
const folded = (name) =>
	fetch(`/folded/${encodeURIComponent(name)}`).then(
		(answer) => (answer.ok ? answer.text() : ""),
		() => "",
	);

/** For a token or a salt. Plain HTTP has `getRandomValues`, but not `crypto.subtle`. */
export function randomHex() {
	const bytes = crypto.getRandomValues(new Uint8Array(32));
	return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
