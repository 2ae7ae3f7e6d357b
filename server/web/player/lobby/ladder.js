// The ladder of Pig bots. The server words it and works out its chart.

/** @import { OwnView } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { chart, placeOn } from "../../common/chart.js";
import { button, paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { ladderGrid } from "../../common/lists.js";
import { openFixedSheet } from "../../common/overlay.js";

export const ladderInvitation = () =>
	h("div.panel.row", h("p.grow", "Can your program play Pig?"), button("Bot ladder", showLadder));

/** @param {PlayerApp} app */
async function showLadder(app) {
	const { ladder } = (await app.request("ladder")).view;
	openFixedSheet(
		app,
		"Bot ladder",
		ladder.own && ownEntry(ladder.own),
		h("h3", ladder.heading),
		ladder.how_to_enter.length > 0 && howToEnter(ladder.how_to_enter),
		ladder.rows.length > 0 && [h("div#ladder", ladderGrid(app.state, ladder)), h("p.faint", ladder.note)],
	);
}

/** @param {string[]} steps */
const howToEnter = ([words, ...commands]) =>
	h(
		"div.review-lesson",
		h("p", words),
		commands.map((it) => h("p", h("code", it.trim()))),
	);

/** @param {OwnView} own */
const ownEntry = ({ headline, rivals, worst_title, worst, chart: plot }) => [
	h("div", h("h3.review-headline", headline), paragraphs(rivals)),
	chart(
		plot,
		plot.line.map((point) => h("i.attempt", { style: placeOn(plot, point) })),
		null,
	),
	worst.length > 0 ? h("details.review-figures", h("summary", worst_title), paragraphs(worst)) : h("p", worst_title),
];
