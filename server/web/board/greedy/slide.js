// One slide of the lesson. The server has worked out its figures and words.

import { h } from "../../common/dom.js";
/** @import { Scale, Slide } from "../../types.js" */
/** @import { State } from "../main.js" */
import { avatar } from "../../common/pictures/avatar.js";
import { chart, placeOn } from "../../common/pictures/chart.js";

/** @param {State} state @param {Slide} slide */
export function slide(state, { number, title, point, x, y, line, line_is, bars, bars_are, faces }) {
	const plot = { description: title, x: axis(x), y: axis(y), line: line.map(([x, y]) => ({ x, y })) };
	const columns = bars.map(({ label, is_bad, ...top }) =>
		h("div.bar", { class: [is_bad && "bad"], style: placeOn(plot, top) }, h("b", label)),
	);
	const winner = state.greedy?.view.leaders[0];
	/** How many faces are at each spot so far. @type {Map<string, number>} */
	const crowds = new Map();
	// Those who share a spot spread sideways, so that a crowd looks like one and no score is misplaced.
	const pupils = faces.map(([id, x, y]) => {
		const earlier = crowds.get(`${x} ${y}`) ?? 0;
		crowds.set(`${x} ${y}`, earlier + 1);
		const style = { ...placeOn(plot, { x, y }), "--aside": (-1) ** earlier * Math.ceil(earlier / 2) ** 0.7 };
		return [
			h("span.pupil", { style }, avatar(state, id)),
			id === winner?.id && h("bdi#winner", { style }, winner.name),
		];
	});
	const legend = [bars_are && h("span", h("i.for-bars"), bars_are), line_is && h("span", h("i.for-line"), line_is)];
	return h(
		"section#slide.panel",
		{ key: number, style: { "--bars": bars.length, "--crowd": Math.sqrt(faces.length) } },
		h("h2", title),
		chart(plot, [columns, pupils], legend),
		h("p#point", point),
	);
}

/** @param {Scale} scale */
const axis = (scale) => ({ ...scale, ticks: scale.ticks.map(([value, label]) => ({ value, label })) });
