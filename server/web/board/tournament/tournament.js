// A tournament on the projector, from its sign-up to its podium.

import { wordsNow } from "../../common/countdown.js";
import { h } from "../../common/dom.js";
/** @import { Awaited, Board, GameResult, Highlights, TournamentView } from "../../types.js" */
/** @import { State } from "../main.js" */
/** @import { Layout } from "../panels.js" */
import { named } from "../../common/pictures/avatar.js";
import { confetti, podium } from "../../common/pictures/podium.js";
import { crowd, PAGE_SECONDS, turns } from "../panels.js";
import { liveGame } from "./game.js";
import { leaders } from "./leaders.js";

/** How long the podium has the board to itself. After that, the room takes turns with it. */
const APPLAUSE_SECONDS = 120;
/** From one step of the podium to the next. */
const SUSPENSE_MS = 2500;
/** Those who are awaited come first. */
const LINES_OF_NEWS = 3;
/** Any more are counted. */
const MOST_AWAITED = 8;

/** Nothing, while the room has the board. @param {State} state @param {Board} board @returns {Layout | null} */
export function tournamentPanels(state, { tournament_view: tournament, highlights }) {
	if (!tournament || !highlights) return null;
	if (tournament.phase === "signing_up") return signUps(state, tournament);
	// The end of the last game is seen before the podium.
	if (tournament.phase === "playing" || highlights.games.length) return play(state, tournament, highlights);
	const isTheRoomsTurn = turns(state) * PAGE_SECONDS >= APPLAUSE_SECONDS && turns(state) % 4 >= 2;
	return tournament.places.length && !isTheRoomsTurn ? end(state, tournament) : null;
}

/** @param {State} state @param {TournamentView} tournament @returns {Layout} */
function signUps(state, { heading, entrants, newcomers }) {
	const about = `${heading}. Scan the code, and press Sign up.`;
	return { layout: "crowd", panels: crowd(state, "ranking", `Signed up: ${entrants}`, about, newcomers) };
}

/** @param {State} state @param {TournamentView} tournament @param {Highlights} highlights @returns {Layout} */
function play(state, tournament, { games, results }) {
	const { heading, wait, phase } = tournament;
	const progress = phase === "playing" && wait.progress;
	const news = [...results.map((it) => result(state, it)), wait.bye && h("li#bye", wait.bye)].filter(Boolean);
	const stage = h(
		"section#arena.felt",
		{ class: [!games.length && "between"] },
		h("header", h("p#heading", heading), progress && h("h2#headline", wordsNow(progress))),
		h(
			"ul#games",
			{ "data-count": games.length },
			games.map((it) => liveGame(state, it)),
		),
		h(
			"footer",
			awaited(wait.awaited),
			h("ul#results", news.slice(0, Math.max(0, LINES_OF_NEWS - wait.awaited.length))),
		),
	);
	return { layout: "tournament", panels: [stage, leaders(state, tournament, phase === "playing")] };
}

/** @param {Awaited[]} all */
function awaited(all) {
	const chip = (/** @type {Awaited} */ { name, why, seconds }) => [
		h("span", h("bdi", name), " ", h("small", `(${why}, ${seconds}\u00a0s left)`)),
		" ",
	];
	const more = all.length > MOST_AWAITED && `and ${all.length - MOST_AWAITED} more`;
	return all.length > 0 && h("p#awaited", "Waiting for ", all.slice(0, MOST_AWAITED).map(chip), more);
}

/** @param {State} state @param {GameResult} result */
const result = (state, { number, winner, words }) =>
	h("li", { key: number }, named(state, winner, "happy"), ` ${words}`);

/** The best place that has been revealed so far. Before the third, it is 4. @param {State} state @param {TournamentView} tournament */
export function revealed({ now, turnedAt }, { podium: steps }) {
	const lowest = Number.parseInt(steps.at(-1)?.place ?? "0", 10);
	return Math.max(1, lowest + 1 - Math.floor(Math.abs(now - turnedAt) / SUSPENSE_MS));
}

/** @param {State} state @param {TournamentView} tournament @returns {Layout} */
function end(state, tournament) {
	const { number, heading, note, wait, podium: steps } = tournament;
	const best = revealed(state, tournament);
	const stage = h(
		"section#arena.felt.end",
		h("p#heading", heading),
		h("h2#headline", best > 1 ? "And the winners are…" : wait.headline?.before),
		h("p#note", note),
		podium(state, steps, best),
		best === 1 && steps.length > 0 && confetti(number),
	);
	return { layout: "tournament", panels: [stage, leaders(state, tournament, best === 1)] };
}
