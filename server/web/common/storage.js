// Storage may be switched off, and then nothing outlasts the page.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** The class that this page was loaded for. Each has its own names and tokens, on one address. */
export const CLASS = document.documentElement.dataset.class ?? "";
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
