// The axes and the line of a chart. Only the line is SVG, so that the words keep their size on a narrow screen.

/** @import { Axis, Point } from "../../types.js" */
/** @import { Child } from "../dom.js" */
import { described } from "../controls.js";
import { h } from "../dom.js";

/** @typedef {{description: string, x: Axis, y: Axis, line: Point[]}} Plot */

/** @param {Plot} plot @param {Child} marks Each has a style from `placeOn`. @param {Child} legend */
export function chart(plot, marks, legend) {
	const { description, x, y, line } = plot;
	const onY = (/** @type {number} */ value) => ({ style: placeOn(plot, { x: x.low, y: value }) });
	const points = line.map((point) => `${percentAlong(x, point.x)},${100 - percentAlong(y, point.y)}`).join(" ");
	const rules = y.ticks.map(({ value }) => h("hr", onY(value)));
	const curve = h("svg.chart-line", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, h("polyline", { points }));
	const yLabels = y.ticks.map(({ value, label }) => h("span", onY(value), label));
	const xLabels = x.ticks.map(({ value, label }) => h("span", { style: placeOn(plot, { x: value, y: y.low }) }, label));
	return h(
		"div.chart",
		described(description),
		h("b.chart-y-title", y.title),
		h("div.chart-y", yLabels),
		h("div.chart-plot", rules, curve, marks),
		h("div.chart-x", xLabels),
		h("b.chart-x-title", x.title),
		h("div.chart-legend", legend),
	);
}

/** @param {Plot} plot @param {Point} point */
export const placeOn = ({ x, y }, point) => ({
	"--x": `${percentAlong(x, point.x)}%`,
	"--y": `${percentAlong(y, point.y)}%`,
});

/** @type {(axis: Axis, value: number) => number} */
const percentAlong = ({ low, high }, value) => (100 * (value - low)) / (high - low || 1);
