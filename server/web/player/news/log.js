// The story of the table, and the chat.

import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { closeSheet, openFixedSheet, toast } from "../../common/overlay.js";
/** @import { LineNumber, Player } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { named } from "../../common/pictures/avatar.js";
import { load, remove, save } from "../../common/storage.js";
import { IGNORED } from "../arriving/tokens.js";

/** @typedef {{number: number, kind: string, text: string, from?: Player, said?: LineNumber}} LogLine */

const MOST_LINES = 300;
/** Someone who has scrolled back no further than this still follows the end. */
const NEAR_THE_END_PX = 40;

/** @param {State} state */
export function log(state) {
	const shown = state.log.filter((line) => !isHidden(state, line));
	const line = (/** @type {LogLine} */ { number, kind, text, from }) =>
		h("p", { key: number, class: kind }, from ? [speaker(state, from), " ", h("bdi", text)] : text);
	return h("div#log", { role: "log", onscroll }, shown.map(line));
}

/** @param {State} state @param {LogLine} line */
const isHidden = ({ ignored }, { from }) => !!from && ignored.has(from.id);

/** @param {State} state @param {Player} from */
function speaker(state, from) {
	if (from.id === state.welcome?.you.id) return h("b", named(state, from));
	const hide = button("Hide their chat", (app) => ignore(app, from));
	const explanation = h("p.faint", "Their reactions are hidden too. They are not told.");
	return button(named(state, from), (app) => openFixedSheet(app, from.name, hide, explanation));
}

/** @param {PlayerApp} app @param {Event} scroll */
function onscroll(app, { target }) {
	const { scrollHeight, scrollTop, clientHeight } = /** @type {Element} */ (target);
	const isReadingBack = scrollHeight - scrollTop - clientHeight > NEAR_THE_END_PX;
	if (isReadingBack !== app.state.isReadingBack) app.set({ isReadingBack });
}

/** Keeps the newest line in view, unless the reader has scrolled back. @param {PlayerApp} app @param {State} before */
export function followTheLog({ state }, before) {
	const log = document.getElementById("log");
	const hasChanged = state.log !== before.log || state.ignored !== before.ignored;
	if (log && hasChanged && !state.isReadingBack) log.scrollTop = log.scrollHeight;
}

/** @param {PlayerApp} app @param {string} text @param {{from?: Player, said?: LineNumber}} chat */
export function note(app, text, kind = "play", chat = {}) {
	const { state } = app;
	const line = { number: (state.log.at(-1)?.number ?? 0) + 1, kind, text, ...chat };
	// Hidden lines are counted apart, so that they cannot push the story out.
	const alike = state.log.filter((it) => isHidden(state, it) === isHidden(state, line));
	const oldest = alike.length >= MOST_LINES && alike[0];
	app.set({ log: [...state.log.filter((it) => it !== oldest), line] });
}

/** Chat has a bubble of its own, so that it cannot pass for the game speaking. @param {PlayerApp} app @param {{from: Player, text: string, number: LineNumber}} chat */
export function hear(app, { from, text, number }) {
	note(app, text, "chat", { from, said: number });
	const isOutOfSight = (document.getElementById("line")?.getBoundingClientRect().top ?? 0) > innerHeight;
	const isNews = from.id !== app.state.welcome?.you.id && !app.state.ignored.has(from.id);
	if (isNews && isOutOfSight) toast(app, `${chatFrom(from)}${text}`);
}

/** @param {PlayerApp} app @param {LineNumber[]} numbers */
export function removeLines(app, numbers) {
	const { log, toast } = app.state;
	const removed = log.filter(({ said }) => said && numbers.includes(said));
	app.set({
		log: log.filter((line) => !removed.includes(line)),
		toast: removed.some(({ text }) => toast?.text.endsWith(text)) ? null : toast,
	});
}

/** What they have said is shown under their new name. @param {PlayerApp} app @param {Player} from */
export function rename(app, from) {
	const { log, ignored } = app.state;
	app.set({
		log: log.map((line) => (line.from?.id === from.id ? { ...line, from } : line)),
		ignored: ignored.has(from.id) ? new Map(ignored).set(from.id, from.name) : ignored,
	});
}

/** The host's words come as toasts too, so a name must not be what starts one. @param {Player} player */
const chatFrom = ({ name }) => `Chat from ${name}: `;

/** What they have already said goes too. @param {PlayerApp} app @param {Player} player */
function ignore(app, player) {
	const { ignored, toast } = app.state;
	app.set({
		ignored: new Map(ignored).set(player.id, player.name),
		toast: toast?.text.startsWith(chatFrom(player)) ? null : toast,
	});
	closeSheet(app);
}

/** @param {PlayerApp} app @param {number} id */
export const stopIgnoring = (app, id) =>
	app.set({ ignored: new Map([...app.state.ignored].filter(([it]) => it !== id)) });

/** Keeps it through a reload. @param {PlayerApp} app @param {State} before */
export function saveIgnored({ state: { welcome, ignored } }, before) {
	if (!welcome || ignored === before.ignored) return;
	if (ignored.size) save("sessionStorage", IGNORED, JSON.stringify({ [welcome.you.id]: [...ignored] }));
	else remove("sessionStorage", IGNORED);
}

/** @param {Player} you @returns {State["ignored"]} */
export const savedIgnored = (you) => new Map(JSON.parse(load("sessionStorage", IGNORED) ?? "{}")[you.id]);
