/** @import { Player } from "./types.js" */
import { $, button, field, make } from "./dom.js";
import { openSheet, sheet, toast } from "./overlay.js";
import { session } from "./session.js";

const MOST_LINES = 300;

/** The latest line of chat that was shown as a toast. @type {{speaker: number, text: string} | null} */
let toasted = null;

/** The names of those whose chat is hidden, by their ids. @type {Map<number, string>} */
export const ignored = new Map();

/** What they have already said goes too. @param {Player} player */
function ignore({ id, name }) {
	ignored.set(id, name);
	for (const line of linesOf(id)) line.toggleAttribute("hidden", true);
	if (toasted?.speaker === id && $("toast").textContent === toasted.text) toast("");
}

/** @param {number} id */
export function stopIgnoring(id) {
	ignored.delete(id);
	followingTheEnd(() => {
		for (const line of linesOf(id)) line.toggleAttribute("hidden", false);
	});
}

/** For when someone else takes over the page. */
export function clearLog() {
	ignored.clear();
	$("log").replaceChildren();
	field("line").value = "";
	toast("");
}

/** @param {number} speaker */
const linesOf = (speaker) => $("log").querySelectorAll(`[data-speaker="${speaker}"]`);

/** @param {string} text */
export const note = (text, classes = "") => append(make("p", classes, text));

/** Chat has a bubble of its own, so that it cannot pass for the game speaking. @param {Player} from @param {string} text */
export function chat(from, text) {
	const isMine = from.id === session.welcome?.you.id;
	const hide = () => {
		ignore(from);
		sheet.close();
	};
	const speaker = make("bdi", "", from.name);
	const name = isMine
		? make("b", "", speaker)
		: button(speaker, () => openSheet(from.name, button("Hide their chat", hide)));
	const line = make("p", "chat", name, " ", make("bdi", "", text));
	line.dataset.speaker = `${from.id}`;
	line.hidden = ignored.has(from.id);
	append(line);
	if (!isMine && !line.hidden && $("chat-form").getBoundingClientRect().top > innerHeight) {
		// The host's words come as toasts too, so a name must not be what starts one.
		toasted = { speaker: from.id, text: `Chat from ${from.name}: ${text}` };
		toast(toasted.text);
	}
}

/** @param {HTMLElement} line */
function append(line) {
	followingTheEnd(() => {
		$("log").append(line);
		// Hidden lines are counted apart, so that they cannot push the story out.
		const alike = $("log").querySelectorAll(line.hidden ? ":scope > [hidden]" : ":scope > :not([hidden])");
		for (const oldest of [...alike].slice(0, -MOST_LINES)) oldest.remove();
	});
}

/** Keeps the newest line in view through a change, unless the reader has scrolled back. @param {() => void} change */
function followingTheEnd(change) {
	const log = $("log");
	const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
	change();
	if (isFollowing) log.scrollTop = log.scrollHeight;
}
