// The player's own games.

/** @import { RoundId } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { button, paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { openFixedSheet } from "../../common/overlay.js";

/** @param {PlayerApp} app @param {number | null} before */
export async function showHistory(app, before = null) {
	const { reply, lines } = await app.request({ history: { before } });
	const { items, more } = reply.history;
	const rows = items.map(({ at, result }, index) => {
		const words = h("div.grow", h("p", lines[index]), h("p.faint", new Date(at * 1000).toLocaleString()));
		const replay = button("Replay", () => showRound(app, lines[index], result.round));
		return h("li", words, replay);
	});
	openFixedSheet(
		app,
		"Your games",
		rows.length ? h("ul.list", rows) : h("p.faint", "You have not finished a game yet."),
		more && button("Earlier", () => showHistory(app, items.at(-1)?.number)),
	);
}

/** @param {PlayerApp} app @param {string} title @param {RoundId} id */
async function showRound(app, title, id) {
	const story = [];
	for (let skip = 0, more = true; more; ) {
		const { reply, lines } = await app.request({ round: { id, skip } });
		story.push(...lines);
		skip += reply.round.events.items.length;
		more = reply.round.events.more;
	}
	openFixedSheet(app, title, h("div", paragraphs(story)));
}
