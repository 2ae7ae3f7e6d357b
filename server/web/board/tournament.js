// A tournament, from its sign-up to its podium.

/** @import { Board, TournamentView } from "../types.js" */
/** @import { State } from "./main.js" */
/** @import { Layout } from "./panels.js" */
import { named } from "../common/avatar.js";
import { names } from "../common/controls.js";
import { wordsNow } from "../common/countdown.js";
import { h } from "../common/dom.js";
import { podium } from "../common/podium.js";
import { fittedList } from "./fitted-list.js";
import { PAGE_SECONDS, ranking, rankRow, turns, withPage } from "./panels.js";

/** How long the results have the board to themselves, at the least. */
const APPLAUSE_SECONDS = 120;
/** The places at the end are read one by one, so they are larger, on more pages. */
const FINAL_PLACES = { name: "final", smallest: 1.15 };

/** Nothing, while the room has the board. @param {State} state @param {Board} board @returns {Layout | null} */
export function tournamentPanels(state, { tournament_view: tournament, scores }) {
	if (tournament?.phase === "signing_up") return signUps(state, tournament);
	if (tournament?.phase === "playing") return round(state, tournament, scores);
	return tournament?.places.length ? end(state, tournament) : null;
}

/** @param {State} state @param {TournamentView} tournament @returns {Layout} */
function signUps(state, { heading, entrants, newcomers }) {
	const rows = newcomers.map((it) => h("li", named(state, it)));
	const about = entrants ? heading : `${heading}. Scan the code, and press Sign up.`;
	return {
		layout: "signing-up",
		panels: ranking(`Signed up: ${entrants}`, about, fittedList(state, "ranks", rows, turns(state))),
	};
}

/** @param {State} state @param {TournamentView} tournament @param {Board["scores"]} scores @returns {Layout} */
function round(state, { heading, places, newcomers, newcomers_title, wait }, scores) {
	const people = wait.awaited.map(({ name, why, seconds }) =>
		h("li.awaited", h("p.grow", h("bdi", name), " ", h("small", why)), h("b.score", `${seconds} s`)),
	);
	const games = wait.games.map((game) =>
		h("li", h("p.grow", names(game.names, " v ")), h("b.score", scores[game.code]?.join("–"))),
	);
	// While anyone is waited for, games do not push them onto a page that is only shown in turn.
	const alongside = people.length ? games.slice(0, Math.max(0, 4 - people.length)) : games;
	const awaited = fittedList(state, "awaited", [...people, ...alongside], turns(state), { largest: 1.5 });
	const rows = [
		...places.map((it) => rankRow(it.shown_rank, named(state, it.player), it.absence, it.figures[0])),
		...newcomers.map((it) => rankRow("", named(state, it), newcomers_title.toLowerCase(), "")),
	];
	const waiting = h(
		"section#wait.panel",
		wait.headline && h("h2#headline", wordsNow(wait.headline)),
		wait.bye && h("p#bye", wait.bye),
		awaited.of > 1 && h("p#awaited-title.faint", withPage("", awaited)),
		awaited.list,
	);
	return { layout: "round", panels: [waiting, ranking(heading, "", fittedList(state, "ranks", rows, turns(state)))] };
}

/** The podium, then every place in turn. After the applause, the room takes turns with them. @param {State} state @param {TournamentView} tournament @returns {Layout | null} */
function end(state, { heading, places, note, wait, podium: steps }) {
	const first = steps.length ? 1 : 0;
	const cycle = first + (state.fits[FINAL_PLACES.name]?.pages ?? 1);
	const applause = cycle * Math.ceil(APPLAUSE_SECONDS / PAGE_SECONDS / cycle);
	const turn = turns(state) < applause ? turns(state) % cycle : ((turns(state) - applause) % (2 * cycle)) - cycle;
	if (turn < 0) return null;
	const result = wait.headline?.before ?? "";
	if (turn < first) {
		return {
			layout: "end",
			panels: ranking(result, heading, fittedList(state, "ranks", [h("li.stage.felt", podium(state, steps))], 0)),
		};
	}
	const rows = places.map((it) => rankRow(it.shown_rank, named(state, it.player), it.tie_break, it.figures[0]));
	return {
		layout: "end",
		panels: ranking(first ? heading : result, note, fittedList(state, "ranks", rows, turn - first, FINAL_PLACES)),
	};
}
