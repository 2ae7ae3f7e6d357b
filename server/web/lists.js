// What the page and the board both show.

/** @import { Entrant, ListingView, Standing } from "./types.js" */
import { make } from "./dom.js";

/** @param {ListingView} table */
export function tableWords({ code, title, players, seats, queued, state }) {
	const names = players.flatMap((player, at) => [at > 0 && ", ", make("bdi", "", player)]);
	const about = `${title} · ${players.length}/${seats}${queued ? ` + ${queued}` : ""} · ${state}`;
	return [make("p", "", make("span", "code", code), " ", make("b", "", ...names)), make("p", "faint", about)];
}

/** @param {string[]} headings @param {{cells: string[], you?: boolean}[]} rows */
function grid(headings, rows) {
	const line = (/** @type {typeof rows[0]} */ { cells, you }) =>
		make("tr", you ? "you" : "", ...cells.map((cell) => make("td", "", make("bdi", "", cell))));
	return make("table", "", make("tr", "", ...headings.map((it) => make("th", "", it))), ...rows.map(line));
}

/** @param {Standing[]} standings @param {string[]} contests @param {number} [you] */
export function standingsGrid(standings, contests, you) {
	if (!standings.length) return make("p", "faint", "No games have been finished yet.");
	const rows = standings.map((standing) => {
		const { rank, player } = standing;
		const scores = contests.map((contest) => tallyOf(standing, contest));
		return { cells: [`${rank ?? ""}`, player.name, ...scores], you: player.id === you };
	});
	return grid(["#", "Player", ...contests], rows);
}

/** @param {Standing} standing @param {string} contest */
export function tallyOf({ tallies }, contest) {
	const tally = new Map(tallies).get(contest);
	return tally ? `${tally.wins}-${tally.ties}-${tally.losses}` : "·";
}

/** @param {Standing[]} standings @param {string[]} contests */
export const playedOf = (standings, contests) =>
	contests.filter((contest) => standings.some(({ tallies }) => new Map(tallies).has(contest)));

/** @param {Entrant[]} places @param {string[]} columns The first few of the tournament's. */
export function tournamentGrid(places, columns) {
	const rows = places.map(({ shown_rank, player, figures, absence, is_own }) => {
		const name = absence ? `${player.name} (${absence})` : player.name;
		return { cells: [shown_rank, name, ...figures.slice(0, columns.length)], you: is_own };
	});
	return grid(["#", "Player", ...columns], rows);
}
