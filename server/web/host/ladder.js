// The ladder of students' bots.

/** @import { Overview } from "../types.js" */
/** @import { State } from "./state.js" */
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { ladderGrid } from "../common/lists.js";
import { controlButton } from "./orders.js";
import { download } from "./results.js";

/** @param {State} state @param {Overview} overview */
export function ladderPanel(state, { ladder }) {
	if (!ladder) return null;
	const { view, controls } = ladder;
	const hasBots = view.rows.length > 0;
	return h(
		"section#ladder.panel",
		{ "aria-label": "Bot ladder" },
		h("h2", "Bot ladder"),
		h("p.faint", view.heading, !hasBots && " Students enter with: parlor submit my_bot.py"),
		h(
			"div.actions",
			hasBots && button("Download the ladder", (app) => download(app, "ladder", "ladder_file")),
			controls.map((it) => controlButton(it)),
		),
		hasBots && ladderGrid(state, view),
	);
}
