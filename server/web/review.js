// The server words a review and works out its chart. This only lays them out.

/** @import { Axis, Chart, Marks, Point, Replied } from "./types.js" */
import { describe, make, paragraphs } from "./dom.js";
import { openSheet } from "./overlay.js";
import { request } from "./session.js";

export const showReview = () => request("review").then(openReview);

/** @param {Replied} answer */
export function openReview({ reply }) {
	const { headline, reason, lesson, chart, figures } = reply.explained_review;
	openSheet(
		"Review",
		make("div", "", make("h3", "review-headline", headline), make("p", "", reason)),
		lesson && make("div", "review-lesson", make("h3", "", lesson.title), make("p", "", lesson.text)),
		chart && chartPicture(chart),
		make("details", "review-figures", make("summary", "", "The figures"), ...paragraphs(figures.lines)),
	);
}

/** Only the line is SVG, so that the words keep their size on a narrow screen. @param {Chart} chart */
function chartPicture({ description, x, y, line, marks }) {
	/** @type {(element: HTMLElement, point: Point) => HTMLElement} */
	const place = (element, point) => {
		element.style.setProperty("--x", `${percentAlong(x, point.x)}%`);
		element.style.setProperty("--y", `${percentAlong(y, point.y)}%`);
		return element;
	};
	const plot = make(
		"div",
		"chart-plot",
		...y.ticks.map(({ value }) => place(make("hr"), { x: x.low, y: value })),
		polyline(line.map((point) => `${percentAlong(x, point.x)},${100 - percentAlong(y, point.y)}`)),
		...marks.flatMap((kind) => kind.points.map((point) => place(markSymbol(kind), point))),
	);
	const yLabels = y.ticks.map(({ value, label }) => place(make("span", "", label), { x: x.low, y: value }));
	const xLabels = x.ticks.map(({ value, label }) => place(make("span", "", label), { x: value, y: y.low }));
	const picture = make(
		"div",
		"chart",
		make("b", "chart-y-title", y.title),
		make("div", "chart-y", ...yLabels),
		plot,
		make("div", "chart-x", ...xLabels),
		make("b", "chart-x-title", x.title),
		make("div", "chart-legend", ...marks.map((kind) => make("span", "", markSymbol(kind), kind.label))),
	);
	describe(picture, description);
	return picture;
}

/** @type {(axis: Axis, value: number) => number} */
const percentAlong = ({ low, high }, value) => (100 * (value - low)) / (high - low || 1);

/** @param {Marks} marks */
const markSymbol = ({ is_main }) => (is_main ? make("i", "chart-main", "!") : make("i", "", "×"));

/** @param {string[]} points Each is `x,y`, from 0 to 100. */
function polyline(points) {
	const namespace = "http://www.w3.org/2000/svg";
	const svg = document.createElementNS(namespace, "svg");
	svg.setAttribute("viewBox", "0 0 100 100");
	svg.setAttribute("preserveAspectRatio", "none");
	svg.appendChild(document.createElementNS(namespace, "polyline")).setAttribute("points", points.join(" "));
	return svg;
}
