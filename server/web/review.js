/** @import { Replied } from "./types.js" */
import { describe, make, paragraphs } from "./dom.js";
import { openSheet } from "./overlay.js";
import { request } from "./session.js";

export const showReview = () => request("review").then(openReview);

/** @param {Replied} answer */
export function openReview({ reply, lines }) {
	const { chances } = reply.review;
	const every = Math.ceil(chances.length / 100);
	const chart = make("div", "chart");
	for (const chance of chances.filter((_, at) => (chances.length - 1 - at) % every === 0)) {
		chart.appendChild(make("i")).style.setProperty("--part", `${chance / 100}%`);
	}
	describe(chart, "Chart of your chance to win");
	const picture = chances.length > 1 ? [make("h3", "", "Your chance to win, move by move"), chart] : [];
	openSheet("Review", ...paragraphs(lines), ...picture);
}
