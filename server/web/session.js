/** @import { Replied, Tournament, View, Welcome } from "./types.js" */
import { Link } from "./link.js";
import { Pacer } from "./pacer.js";

/** What every part of the page shares. */
export const session = {
	link: new Link("play"),
	pacer: new Pacer(),
	/** @type {Welcome | null} */
	welcome: null,
	/** The table as it is on screen, which may be a moment behind. @type {View | null} */
	view: null,
	/** The latest tournament, as it is on screen. @type {Tournament | null} */
	tournament: null,
	/** The player has had a seat at this table, even if they are now on their way out. */
	played: false,
	/** Those of the table's game. @type {string[]} */
	rules: [],
};

/** A refusal that no caller catches is shown to the player. @type {(message: string | object) => Promise<Replied>} */
export const request = (message) => session.link.request(message);

/** For a token or a salt. Plain HTTP has `getRandomValues`, but not `crypto.subtle`. */
export function randomHex() {
	const bytes = crypto.getRandomValues(new Uint8Array(32));
	return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
