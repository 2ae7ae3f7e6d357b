// The standings, the ladder and the tables. Those who have come fill any panel that those leave empty.

import { h } from "../common/dom.js";
import { botName, playedOf, tableWords, tallyOf } from "../common/lists.js";
/** @import { Board } from "../types.js" */
/** @import { State } from "./main.js" */
/** @import { Layout } from "./panels.js" */
import { named } from "../common/pictures/avatar.js";
import { fittedList } from "./fitted-list.js";
import { crowd, listPanel, turns } from "./panels.js";

/** Each student's own screen has the rest, so that no one is shown to be last. */
const MOST_RANKED = 10;

/** @param {State} state @param {Board} board @param {string[]} contests @returns {Layout} */
export function roomPanels(state, board, contests) {
	const [results, games] = [standings(state, board, contests), tables(state, board)];
	// The ladder takes a panel that is free, or else takes turns with the standings.
	const hasItsTurn = !results || (games && turns(state) % 2 === 1);
	const ranking = (hasItsTurn && ladder(state, board, "ranking")) || results;
	const playing = games || (results && ladder(state, board, "playing"));
	const about = board.arrivals.length ? "" : "Scan the code, and type your name.";
	const arrivals = (/** @type {string} */ id) =>
		crowd(state, id, `Here: ${board.players}`, about, [...board.arrivals].reverse());
	if (!ranking && !playing) return { layout: "crowd", panels: arrivals("ranking") };
	return { layout: "room", panels: [ranking || arrivals("ranking"), playing || arrivals("playing")] };
}

/** @param {State} state @param {Board} board @param {string[]} contests */
function standings(state, { standings, ranked_by }, contests) {
	const all = standings?.items ?? [];
	// There is room for one column, so it is the one that ranks them, or else the first that anyone has played.
	const [contest = ""] = playedOf(all, [ranked_by, ...contests]);
	const winners = all.filter(({ tallies }) => new Map(tallies).get(contest)?.wins).slice(0, MOST_RANKED);
	const lines = winners.map((it) =>
		h("li", h("b.rank", `${it.rank ?? ""}`), named(state, it.player), h("b.points", tallyOf(it, contest))),
	);
	const page = fittedList(state, "ranks", lines, turns(state));
	return lines.length > 0 && listPanel("ranking", "Standings", `${contest}: won, tied, lost`, page);
}

/** @param {State} state @param {Board} board @param {string} id */
function ladder(state, { ladder }, id) {
	const lines = ladder?.rows.map((it) =>
		h("li", h("b.rank", `${it.rank ?? ""}`), botName(state, it), h("b.points", it.wins)),
	);
	return lines && listPanel(id, "Bot ladder", ladder?.heading ?? "", fittedList(state, "ladder", lines, turns(state)));
}

/** @param {State} state @param {Board} board */
function tables(state, { listings, scores }) {
	const games = listings.map((it) => h("li", tableWords(state, it), h("b.points", scores[it.code]?.join("–"))));
	const page = fittedList(state, "tables", games, turns(state), 1.1);
	return games.length > 0 && listPanel("playing", "Tables", "", page);
}
