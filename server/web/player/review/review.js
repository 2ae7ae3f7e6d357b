// The server words a review and works out its chart. This only lays them out.

import { paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { openFixedSheet } from "../../common/overlay.js";
/** @import { Chart, ExplainedReview, Marks } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { chart, placeOn } from "../../common/pictures/chart.js";

/** @param {PlayerApp} app */
export const showReview = async (app) => openReview(app, (await app.request("review")).reply.explained_review);

/** @param {PlayerApp} app @param {ExplainedReview} review */
export const openReview = (app, review) =>
	openFixedSheet(
		app,
		"Review",
		h("div", h("h3.review-headline", review.headline), h("p", review.reason)),
		review.lesson && h("div.review-lesson", h("h3", review.lesson.title), h("p", review.lesson.text)),
		review.chart && markedChart(review.chart),
		h("details.review-figures", h("summary", "The figures"), paragraphs(review.figures.lines)),
	);

/** @param {Chart} plot */
const markedChart = (plot) =>
	chart(
		plot,
		plot.marks.map((kind) => kind.points.map((point) => symbol(kind, { style: placeOn(plot, point) }))),
		plot.marks.map((kind) => h("span", symbol(kind), kind.label)),
	);

/** @param {Marks} marks */
const symbol = ({ is_main }, props = {}) => (is_main ? h("i.chart-main", props, "!") : h("i", props, "×"));
