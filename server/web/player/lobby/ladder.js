// The ladder of Pig bots. The server words it and works out its chart.

import { button, paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { ladderGrid } from "../../common/lists.js";
import { openSheet } from "../../common/overlay.js";
/** @import { OwnView } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { chart, placeOn } from "../../common/pictures/chart.js";

export const ladderInvitation = () =>
	h("div.panel.row", h("p.grow", "Can your program play Pig?"), button("Bot ladder", showLadder));

/** @param {PlayerApp} app */
async function showLadder(app) {
	await fetchLadder(app);
	openSheet(app, ladderSheet);
}

/** @param {PlayerApp} app */
const fetchLadder = async (app) => app.set({ ladder: (await app.request("ladder")).view.ladder });

/** A student may well submit with it open. @param {PlayerApp} app */
export const refreshLadder = (app) => app.state.sheet?.screen === ladderSheet && fetchLadder(app);

/** @param {State} state */
function ladderSheet(state) {
	const { ladder } = state;
	if (!ladder) return null;
	const body = [
		ladder.own && ownEntry(ladder.own),
		h("h3", ladder.heading),
		ladder.how_to_enter.length > 0 && howToEnter(ladder.how_to_enter),
		ladder.rows.length > 0 && [h("div#ladder", ladderGrid(state, ladder)), h("p.faint", ladder.note)],
	];
	return { title: "Bot ladder", body };
}

/** @param {string[]} steps */
const howToEnter = ([words, ...commands]) =>
	h(
		"div.review-lesson",
		h("p", words),
		commands.map((it) => h("p", h("code", it.trim().replace("HOST", location.host)))),
	);

/** @param {OwnView} own */
const ownEntry = ({ headline, rivals, worst_title, worst, chart: plot }) => [
	h("div", h("h3.review-headline", headline), paragraphs([...rivals, plot.description])),
	plot.line.length > 1 &&
		chart(
			plot,
			plot.line.map((point) => h("i.attempt", { style: placeOn(plot, point) })),
			null,
		),
	worst.length > 0 ? h("details.review-figures", h("summary", worst_title), paragraphs(worst)) : h("p", worst_title),
];
