// The end of a match or a tournament: a step for each player, the highest for the winner.

import { h } from "../dom.js";
/** @import { PodiumPlace } from "../../types.js" */
/** @import { SharedState } from "../app.js" */
import { named } from "./avatar.js";
import { layer } from "./shapes.js";

export const CROWN = h(
	"svg.drawing.crown.yellow",
	{ viewBox: "0 0 40 20", "aria-hidden": "true" },
	layer("fur", "M8 19L5 4L14 11L20 1L26 11L35 4L32 19Z"),
);

/** Steps above the `best` place are still empty. @param {SharedState} state @param {PodiumPlace[]} places The best first. */
export const podium = (state, places, best = 1) =>
	h(
		"ol.podium",
		{ class: [places.length > 2 && "wide"] },
		places.map((it) => step(state, it, best)),
	);

/** @param {SharedState} state @param {PodiumPlace} player @param {number} best */
function step(state, { place, result, tie_break, is_winner, is_own, ...player }, best) {
	const style = { "--place": Number.parseInt(place ?? "3", 10) };
	if (style["--place"] < best) return h("li", { style }, h("div", h("b", place)));
	return h(
		"li",
		{ class: [is_winner && "winner", is_own && "you"], style },
		is_winner && CROWN,
		named(state, player, is_winner ? "happy" : "calm"),
		h("div", { key: "taken" }, h("b", place), h("small", result), tie_break && h("small", tie_break)),
	);
}

/** The golden ratio spreads them out with no pattern. */
const CONFETTI = Array.from({ length: 28 }, (_, at) =>
	h("i", { style: { "--at": (at * 0.618) % 1, "--turn": at % 9 } }),
);

/** It falls once for each `key`. @param {number} key */
export const confetti = (key) => h("div#confetti", { key }, CONFETTI);
