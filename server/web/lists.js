// What the page and the board both show.

/** @import { Entrant, Listing, Standing } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { make } from "./dom.js";

/** @param {Listing} table @param {Child[]} buttons */
export function tableRow({ code, game, players, free_seats, deserted }, ...buttons) {
	const name = game.pig ? `Pig to ${game.pig.target}` : game.craps ? "Craps" : "TwentyOne";
	const state = deserted ? "paused" : free_seats ? `${free_seats} free` : "playing";
	const names = players.flatMap((player, at) => [at > 0 && ", ", make("bdi", "", player)]);
	const about = `${name} · ${state}`;
	const words = [make("p", "", make("span", "code", code), " ", make("b", "", ...names)), make("p", "faint", about)];
	return make("li", "", make("div", "grow", ...words), ...buttons);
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

/** @param {Entrant[]} places @param {boolean} inFull @param {number} [you] */
export function tournamentGrid(places, inFull, you) {
	const rows = places.map(({ rank, player, points, opponents, margin, doing }) => {
		const absence = doing === "withdrawn" ? " (left)" : doing === "absent" ? " (absent)" : "";
		const cells = [rank, player.name + absence, points, ...(inFull ? [opponents, margin] : [])];
		return { cells: cells.map(String), you: player.id === you };
	});
	return grid(["#", "Player", "Points", ...(inFull ? ["Opp.", "Margin"] : [])], rows);
}
