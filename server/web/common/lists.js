// The lists that more than one page shows.

import { h } from "./dom.js";
/** @import { LadderRow, LadderView, ListingView, PlaceView, Standing } from "../types.js" */
/** @import { SharedState } from "./app.js" */
/** @import { Child } from "./dom.js" */
import { named } from "./pictures/avatar.js";

/** @param {SharedState} page @param {ListingView} table */
export const tableWords = (page, { code, title, players, ids, seats, queued, state }) =>
	h(
		"div.grow",
		h(
			"p",
			h("span.code", code),
			" ",
			h(
				"b",
				players.map((name, at) => [at > 0 && ", ", h("span.named", named(page, { id: ids[at], name }))]),
			),
		),
		h("p.faint", `${title} · ${players.length}/${seats}${queued ? ` + ${queued}` : ""} · ${state}`),
	);

/** @param {string[]} headings @param {{cells: Child[], isOwn: boolean}[]} rows */
export function grid(headings, rows) {
	const heading = (/** @type {string} */ words) => h("th", words);
	const cell = (/** @type {Child} */ content) => h("td", content);
	const lines = rows.map(({ cells, isOwn }) => h("tr", { class: [isOwn && "you"] }, cells.map(cell)));
	return h("table", h("tr", headings.map(heading)), lines);
}

/** @param {Standing} standing @param {string} contest */
export function tallyOf({ tallies }, contest) {
	const tally = new Map(tallies).get(contest);
	return tally ? `${tally.wins}-${tally.ties}-${tally.losses}` : "·";
}

/** @param {Standing[]} standings @param {string[]} contests */
export const playedOf = (standings, contests) =>
	contests.filter((contest) => standings.some(({ tallies }) => new Map(tallies).has(contest)));

/** @param {SharedState} state @param {PlaceView[]} places @param {string[]} columns The first few of the tournament's. */
export function tournamentGrid(state, places, columns) {
	const rows = places.map(({ shown_rank, player, figures, absence, unplayed, is_own }) => {
		const marks = [absence, unplayed].filter(Boolean).join(", ");
		const name = [named(state, player), marks && h("small.marks", marks)];
		return { cells: [shown_rank, name, ...figures.slice(0, columns.length)], isOwn: is_own };
	});
	return grid(["#", "Player", ...columns], rows);
}

/** A landmark has no face. @param {SharedState} state @param {LadderRow} row */
export const botName = (state, { player, name }) => (player ? named(state, player) : h("i.faint", name));

/** @param {SharedState} state @param {LadderView} ladder */
export function ladderGrid(state, { rows, own }) {
	const cells = (/** @type {LadderRow} */ it) => [`${it.rank ?? ""}`, h("span.named", botName(state, it)), it.wins];
	const lines = rows.map((it) => ({ cells: own ? [...cells(it), it.own_chance] : cells(it), isOwn: it.is_own }));
	return grid(["#", "Bot", "Wins", ...(own ? ["You beat it"] : [])], lines);
}
