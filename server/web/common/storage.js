// Storage may be switched off, and then nothing outlasts the page.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** The room that this page was loaded for. It stands for one server and one class, whatever their address. */
export const ROOM = document.documentElement.dataset.room ?? "";
const CLASS = document.documentElement.dataset.class;
const PREFIX = CLASS ? `parlor-${CLASS}.` : "parlor.";

/** @param {Store} store @param {string} key */
export function load(store, key) {
	try {
		return window[store].getItem(PREFIX + key);
	} catch {
		return null;
	}
}

/** @param {Store} store @param {string} key @param {string} value */
export function save(store, key, value) {
	try {
		window[store].setItem(PREFIX + key, value);
	} catch {}
}

/** @param {Store} store @param {string} key */
export function remove(store, key) {
	try {
		window[store].removeItem(PREFIX + key);
	} catch {}
}

export function savedKeys() {
	try {
		return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
	} catch {
		return [];
	}
}
