// The server words a review and works out its chart. This only lays them out.

/** @import { ExplainedReview } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { openFixedSheet } from "../../common/overlay.js";
import { chart } from "./chart.js";

/** @param {PlayerApp} app */
export const showReview = async (app) => openReview(app, (await app.request("review")).reply.explained_review);

/** @param {PlayerApp} app @param {ExplainedReview} review */
export const openReview = (app, review) =>
	openFixedSheet(
		app,
		"Review",
		h("div", h("h3.review-headline", review.headline), h("p", review.reason)),
		review.lesson && h("div.review-lesson", h("h3", review.lesson.title), h("p", review.lesson.text)),
		review.chart && chart(review.chart),
		h("details.review-figures", h("summary", "The figures"), paragraphs(review.figures.lines)),
	);
