// Storage may be switched off, and then nothing outlasts the page.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {Store} store @param {string} key */
export function load(store, key) {
	try {
		return window[store].getItem(`parlor.${key}`);
	} catch {
		return null;
	}
}

/** @param {Store} store @param {string} key @param {string} value */
export function save(store, key, value) {
	try {
		window[store].setItem(`parlor.${key}`, value);
	} catch {}
}

/** @param {Store} store @param {string} key */
export function remove(store, key) {
	try {
		window[store].removeItem(`parlor.${key}`);
	} catch {}
}

export function savedKeys() {
	try {
		return Object.keys(localStorage).flatMap((key) => key.match(/^parlor\.(.*)/)?.[1] ?? []);
	} catch {
		return [];
	}
}
