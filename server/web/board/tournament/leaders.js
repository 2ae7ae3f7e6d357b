// The top of a tournament's standings. Each student's own screen has the rest, so no one is shown up.

import { h } from "../../common/dom.js";
/** @import { Board, PlaceView, TournamentView } from "../../types.js" */
/** @import { State } from "../main.js" */
import { avatar } from "../../common/pictures/avatar.js";
import { ICONS } from "../../common/pictures/reaction-icons.js";
import { fittedName } from "../panels.js";

/** @typedef {Map<number, {by: number, until: number}>} Climbs Of those who have just changed places, by their ids. */

const MOST_LEADERS = 6;
const SHORTEST_STREAK = 2;
const CLIMB_SHOWN_MS = 6000;

/** Until there are leaders to show, it has everyone's faces. @param {State} state @param {TournamentView} tournament @param {boolean} showsPlaces */
export function leaders(state, { places, newcomers, entrants, phase, podium }, showsPlaces) {
	const best = places
		.slice(0, Math.min(MOST_LEADERS, Math.max(podium.length, Math.ceil(places.length / 2))))
		.filter((it) => it.points > 0);
	if (showsPlaces && best.length) {
		const rows = best.map((it) => leader(state, it, phase === "finished"));
		return h("section#ranking.panel", h("h2", "Leaders"), h("ol#front", rows));
	}
	const ids = [...places.map((it) => it.player), ...newcomers].map(({ id }) => id).sort((one, other) => one - other);
	const faces = ids.map((id) => h("li", avatar(state, id)));
	const style = { "--side": Math.ceil(Math.sqrt(ids.length)) };
	return h("section#ranking.panel", h("h2", `Players: ${entrants}`), h("ul#field", { style }, faces));
}

/** @param {State} state @param {PlaceView} place @param {boolean} isFinal */
function leader(state, { rank, player, points, streak, unplayed, tie_break }, isFinal) {
	const climb = state.climbs.get(player.id);
	const by = climb && state.now < climb.until ? climb.by : 0;
	const marks = [
		!isFinal && by > 0 && h("span.up", `▲ ${by}`),
		!isFinal && streak >= SHORTEST_STREAK && h("span", ICONS.fire, `${streak} in a row`),
		isFinal && tie_break && h("span", tie_break),
		unplayed && h("span", unplayed),
	];
	return h(
		"li",
		{ key: `${player.id} ${rank}`, class: [rank === 1 && "first"], style: { "--climbed": by } },
		h("b.rank", `${rank}`),
		avatar(state, player.id, by > 0 || rank === 1 ? "happy" : "calm"),
		h("p.grow", fittedName(player.name), h("small", marks)),
		h("b.points", { key: points }, `${points}`),
	);
}

/** @param {State} state @param {Board} board The next one. @returns {Climbs} */
export function climbsAfter({ board: before, climbs, now }, board) {
	const ranked = (/** @type {Board | null} */ it) => it?.tournament_view?.places.filter((it) => it.shown_rank) ?? [];
	const earlier = new Map(ranked(before).map((it) => [it.player.id, it.rank]));
	const moves = ranked(board).map(({ player, rank }) => ({
		id: player.id,
		by: (earlier.get(player.id) ?? rank) - rank,
	}));
	const news = new Map(
		moves.filter(({ by }) => by !== 0).map(({ id, by }) => [id, { by, until: now + CLIMB_SHOWN_MS }]),
	);
	return new Map([...climbs, ...news]);
}
