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
	const rows = standings.map(({ rank, player, tallies }) => {
		const scores = contests.map((contest) => {
			const tally = new Map(tallies).get(contest);
			return tally ? `${tally.wins}-${tally.ties}-${tally.losses}` : "·";
		});
		return { cells: [`${rank ?? ""}`, player.name, ...scores], you: player.id === you };
	});
	return grid(["#", "Player", ...contests], rows);
}

/** @param {Standing[]} standings @param {string[]} contests */
export const playedOf = (standings, contests) =>
	contests.filter((contest) => standings.some(({ tallies }) => new Map(tallies).has(contest)));

/** @param {Entrant[]} places @param {boolean} inFull */
export function tournamentGrid(places, inFull) {
	const rows = places.map(({ rank, player, points, opponents, margin, absence, is_own }) => {
		const name = absence ? `${player.name} (${absence})` : player.name;
		const cells = [rank, name, points, ...(inFull ? [opponents, margin] : [])];
		return { cells: cells.map(String), you: is_own };
	});
	return grid(["#", "Player", "Points", ...(inFull ? ["Opp.", "Margin"] : [])], rows);
}
