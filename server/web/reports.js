// What a player looks up: the standings and their own history.

/** @import { Standing } from "./types.js" */
import { button, make, paragraphs } from "./dom.js";
import { playedOf, standingsGrid } from "./lists.js";
import { openSheet } from "./overlay.js";
import { request, session } from "./session.js";

/** @param {string} [by] What to rank by. @param {Standing[]} [earlier] */
export async function showStandings(by = "pig", earlier = []) {
	const { reply, view } = await request({ standings_by: { by, skip: earlier.length } });
	const { items, more } = reply.standings;
	const all = [...earlier, ...items];
	const rankings = view.rankings.map((it) => {
		const choice = button(it.label, () => showStandings(it.by), it.is_chosen ? "grow primary" : "grow");
		choice.setAttribute("aria-pressed", `${it.is_chosen}`);
		return choice;
	});
	openSheet(
		"Standings",
		make("div", "row", ...rankings),
		make("p", "faint", view.note),
		standingsGrid(all, playedOf(all, session.welcome?.contests ?? []), session.welcome?.you.id),
		more && button("More", () => showStandings(by, all)),
	);
}

/** @param {number} [before] */
export async function showHistory(before) {
	const { reply, lines } = await request({ history: { before } });
	const { items, more } = reply.history;
	const rows = items.map(({ at, result }, index) => {
		const when = make("p", "faint", new Date(at * 1000).toLocaleString());
		const replay = button("Replay", () => showRound(lines[index], result.round));
		return make("li", "", make("div", "grow", make("p", "", lines[index]), when), replay);
	});
	openSheet(
		"Your games",
		rows.length ? make("ul", "list", ...rows) : make("p", "faint", "You have not finished a game yet."),
		more && button("Earlier", () => showHistory(items.at(-1)?.number)),
	);
}

/** @param {string} title @param {object} id */
async function showRound(title, id) {
	const story = [];
	for (let skip = 0, more = true; more; ) {
		const { reply, lines } = await request({ round: { id, skip } });
		story.push(...lines);
		skip += reply.round.events.items.length;
		more = reply.round.events.more;
	}
	openSheet(title, make("div", "", ...paragraphs(story)));
}
