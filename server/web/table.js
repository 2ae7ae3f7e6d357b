/** @import { View } from "./types.js" */
import { showDock } from "./dock.js";
import { $, button, fill, make, paragraphs, refill } from "./dom.js";
import { Felt, invitation } from "./felt.js";
import { keyed } from "./keys.js";
import { showLobby } from "./lobby.js";
import { note } from "./log.js";
import { banner, openSheet, sheet } from "./overlay.js";
import { showHint, showReview } from "./reports.js";
import { GAMES, setUp } from "./setup.js";
import { ask, visit } from "./visit.js";

const REHEARSAL = "This is a rehearsal: the draws come from a list, and it counts in no standings.";

/** @type {Felt | null} */
let felt = null;
/** @type {string[]} */
let rules = [];
/** The latest sentences, which stay on show after the table has gone. @type {string[]} */
let ending = [];

/** @param {View} view @param {number} received */
export function showTable(view, received) {
	if (view.arrival || !felt) {
		if (visit.view?.code !== view.code) {
			sheet.close();
			banner([]);
			scrollTo(0, 0);
		}
		[felt, rules, ending] = [new Felt(view), view.rules ?? [], []];
		fill($("title"), make("span", "code", view.code), view.title.split(",")[0]);
	}
	visit.played = view.you !== null || (visit.played && !view.arrival);
	visit.view = view;
	[$("lobby").hidden, $("table").hidden] = [true, false];
	// So that a reload comes back here, and does not turn a watcher into a player.
	const path = `/t/${view.code}${visit.played ? "" : "#watch"}`;
	if (location.pathname + location.hash !== path) history.replaceState(null, "", path);
	felt.show(view);
	for (const line of view.lines) note(line.replace(/^-- (.*) --$/, "$1"), line.startsWith("-- ") ? "heading" : "");
	if (view.arrival && view.rehearsal) note(REHEARSAL, "notice");
	if (!view.arrival) ending = [...ending, ...view.lines].slice(-12);
	const isOver = view.stage === "between" && view.seats.some((place) => place?.verdict);
	const hasHints = !view.game.pig || view.game.pig.computer || view.game.pig.hints;
	refill($("tools"), [visit.played, isOver, hasHints], () => [
		visit.played && isOver && keyed("v", button("Review", showReview)),
		visit.played && !isOver && !!hasHints && keyed("?", button("Hint", showHint)),
		Object.assign(
			button("Chat", () => $("line").focus()),
			{ id: "to-chat" },
		),
		keyed("m", button("More", showMore)),
		keyed(
			"l",
			button("Leave", () => leave()),
		),
	]);
	showDock(view, received);
}

/** @param {string[]} [lines] How it ended. */
export function closeTable(lines = visit.played ? lastWords() : []) {
	if (visit.view) history.replaceState(null, "", "/");
	[visit.view, visit.played, felt] = [null, false, null];
	showDock(null);
	banner(lines, button("Review", showReview));
	showLobby();
	ending = [];
}

/** How the table ended, and what came of it for this player. */
function lastWords() {
	const name = `${visit.welcome?.you.name} `;
	return ending
		.filter((line, at) => line.startsWith(name) || at >= ending.length - (visit.view?.game.pig ? 3 : 1))
		.slice(-3);
}

/** Asks first, if leaving costs anything. @param {() => unknown} [next] */
export async function leave(next) {
	const { view } = visit;
	const go = async () => {
		sheet.close();
		if (view) await ask({ leave: view.code });
		await next?.();
	};
	if (!view?.cost_of_leaving) return go();
	const choices = [button("Leave anyway", go, "big"), button("Stay", () => sheet.close(), "big primary")];
	openSheet("Leave the table?", make("p", "", view.cost_of_leaving), ...choices);
}

/** @param {string} text @param {string} code */
export function offerTable(text, code) {
	const go = () => leave(() => ask({ join: code }));
	banner([text], button(`Go to ${code}`, go, "primary"));
}

export function showMore() {
	if (!visit.view) return;
	const { code, title, you, seats, can } = visit.view;
	const others = seats.filter((place, seat) => place?.id && place.presence !== "gone" && seat !== you);
	const removal = (/** @type {typeof seats[0]} */ place) =>
		button(`Remove ${place?.name}`, () => ask({ remove: place?.id }).then(() => sheet.close()));
	const change = GAMES.map((game) => button(game.name, () => setUp(game, code), "grow"));
	openSheet(
		title,
		...paragraphs(rules),
		you !== null && button("Review my play", showReview),
		...(can.lead
			? [make("h3", "", "Take everyone to another game"), make("div", "row", ...change), ...others.map(removal)]
			: []),
		make("h3", "", "This table’s link"),
		...invitation(code),
	);
}
