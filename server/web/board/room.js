// The standings and the tables.

/** @import { Board } from "../types.js" */
/** @import { State } from "./main.js" */
/** @import { Layout } from "./panels.js" */
import { named } from "../common/avatar.js";
import { h } from "../common/dom.js";
import { playedOf, tableWords, tallyOf } from "../common/lists.js";
import { fittedList } from "./fitted-list.js";
import { ranking, rankRow, turns, withPage } from "./panels.js";

/** @param {State} state @param {Board} board @param {string[]} contests @returns {Layout} */
export function roomPanels(state, { listings, scores, standings, ranked_by }, contests) {
	const all = standings?.items ?? [];
	// There is room for one column, so it is the one that ranks them, or else the first that anyone has played.
	const [contest = ""] = playedOf(all, [ranked_by, ...contests]);
	const lines = all.map((it) => rankRow(`${it.rank ?? ""}`, named(state, it.player), null, tallyOf(it, contest)));
	const games = listings.map((it) => h("li", tableWords(state, it), h("b.score", scores[it.code]?.join("–"))));
	const none = (/** @type {string} */ words) => [h("li.faint.words", words)];
	const ranks = fittedList(
		state,
		"ranks",
		lines.length ? lines : none("No games have been finished yet."),
		turns(state),
	);
	const tables = fittedList(state, "tables", games.length ? games : none("No tables yet."), turns(state), {
		largest: 1.1,
	});
	const panels = [
		ranking("Standings", contest && `${contest}: won, tied, lost`, ranks),
		h("section#playing.panel", h("h2", withPage("Tables", tables)), tables.list),
	];
	return { layout: "room", panels };
}
