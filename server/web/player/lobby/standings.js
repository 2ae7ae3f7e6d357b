/** @import { RankedBy, Ranking, Standing } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */

import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { grid, playedOf, tallyOf } from "../../common/lists.js";
import { openFixedSheet } from "../../common/overlay.js";
import { named } from "../../common/pictures/avatar.js";

/** @param {PlayerApp} app @param {RankedBy} by @param {Standing[]} earlier */
export async function showStandings(app, by = "pig", earlier = []) {
	const { reply, view } = await app.request({ standings_by: { by, since: null, skip: earlier.length } });
	const [all, { welcome }] = [[...earlier, ...reply.standings.items], app.state];
	// A phone has no room for every column, so the one that ranks them comes first.
	const first = view.rankings.filter((it) => it.is_chosen).map((it) => it.contest);
	const contests = playedOf(all, [...new Set([...first, ...(welcome?.contests ?? [])])]);
	const row = (/** @type {Standing} */ it) => ({
		cells: [`${it.rank ?? ""}`, named(app.state, it.player), ...contests.map((contest) => tallyOf(it, contest))],
		isOwn: it.player.id === welcome?.you.id,
	});
	openFixedSheet(
		app,
		"Standings",
		h("div.row", view.rankings.map(ranking)),
		h("p.faint", view.note),
		all.length
			? h("div#tallies", grid(["#", "Player", ...contests], all.map(row)))
			: h("p.faint", "No games have been finished yet."),
		reply.standings.more && button("More", () => showStandings(app, by, all)),
	);
}

/** @param {Ranking} ranking */
const ranking = ({ by, label, is_chosen }) =>
	button(label, (app) => showStandings(app, by), {
		class: ["grow", is_chosen && "primary"],
		"aria-pressed": `${is_chosen}`,
	});
