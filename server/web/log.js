/** @import { Player } from "./types.js" */
import { $, button, make } from "./dom.js";
import { openSheet, sheet, toast } from "./overlay.js";
import { session } from "./session.js";

const MOST_LINES = 300;
/** @type {Map<number, string>} */
export const ignored = new Map();

/** @param {string} text */
export const note = (text, classes = "") => append(make("p", classes, text));

/** Chat has a bubble of its own, so that it cannot pass for the game speaking. @param {Player} from @param {string} text */
export function chat(from, text) {
	if (ignored.has(from.id)) return;
	const isMine = from.id === session.welcome?.you.id;
	const hide = () => {
		ignored.set(from.id, from.name);
		sheet.close();
	};
	const speaker = make("bdi", "", from.name);
	const name = isMine
		? make("b", "", speaker)
		: button(speaker, () => openSheet(from.name, button("Hide their chat", hide)));
	append(make("p", "chat", name, " ", make("bdi", "", text)));
	if (!isMine && $("chat-form").getBoundingClientRect().top > innerHeight) toast(`${from.name}: ${text}`);
}

/** @param {HTMLElement} line */
function append(line) {
	const log = $("log");
	const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
	log.append(line);
	if (log.children.length > MOST_LINES) log.firstChild?.remove();
	if (isFollowing) log.scrollTop = log.scrollHeight;
}
