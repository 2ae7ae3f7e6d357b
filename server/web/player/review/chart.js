/** @import { Axis, Chart, Marks, Point } from "../../types.js" */
import { described } from "../../common/controls.js";
import { h } from "../../common/dom.js";

/** Only the line is SVG, so that the words keep their size on a narrow screen. @param {Chart} chart */
export function chart({ description, x, y, line, marks }) {
	/** @param {Point} point */
	const at = (point) => ({ style: { "--x": `${percentAlong(x, point.x)}%`, "--y": `${percentAlong(y, point.y)}%` } });
	const points = line.map((point) => `${percentAlong(x, point.x)},${100 - percentAlong(y, point.y)}`).join(" ");
	const plot = [
		y.ticks.map(({ value }) => h("hr", at({ x: x.low, y: value }))),
		h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, h("polyline", { points })),
		marks.map((kind) => kind.points.map((point) => symbol(kind, at(point)))),
	];
	const yLabels = y.ticks.map(({ value, label }) => h("span", at({ x: x.low, y: value }), label));
	const xLabels = x.ticks.map(({ value, label }) => h("span", at({ x: value, y: y.low }), label));
	const legend = marks.map((kind) => h("span", symbol(kind), kind.label));
	return h(
		"div.chart",
		described(description),
		h("b.chart-y-title", y.title),
		h("div.chart-y", yLabels),
		h("div.chart-plot", plot),
		h("div.chart-x", xLabels),
		h("b.chart-x-title", x.title),
		h("div.chart-legend", legend),
	);
}

/** @type {(axis: Axis, value: number) => number} */
const percentAlong = ({ low, high }, value) => (100 * (value - low)) / (high - low || 1);

/** @param {Marks} marks */
const symbol = ({ is_main }, props = {}) => (is_main ? h("i.chart-main", props, "!") : h("i", props, "×"));
