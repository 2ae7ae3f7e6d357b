// The end of a match or a tournament: a step for each player, the highest for the winner.

/** @import { PodiumPlace } from "../types.js" */
/** @import { SharedState } from "./app.js" */
import { named } from "./avatar.js";
import { h } from "./dom.js";
import { layer } from "./shapes.js";

export const CROWN = h(
	"svg.drawing.crown.yellow",
	{ viewBox: "0 0 40 20", "aria-hidden": "true" },
	layer("fur", "M8 19L5 4L14 11L20 1L26 11L35 4L32 19Z"),
);

/** @param {SharedState} state @param {PodiumPlace[]} places The best first. */
export const podium = (state, places) =>
	h(
		"ol.podium",
		{ class: [places.length > 2 && "wide"] },
		places.map((it) => step(state, it)),
	);

/** @param {SharedState} state @param {PodiumPlace} player */
const step = (state, { place, result, is_winner, is_own, ...player }) =>
	h(
		"li",
		{ class: [is_winner && "winner", is_own && "you"], style: { "--place": Number.parseInt(place ?? "3", 10) } },
		is_winner && CROWN,
		named(state, player, is_winner ? "happy" : "calm"),
		h("div", h("b", place), h("small", result)),
	);

/** The golden ratio spreads them out with no pattern. */
const CONFETTI = Array.from({ length: 28 }, (_, at) =>
	h("i", { style: { "--at": (at * 0.618) % 1, "--turn": at % 9 } }),
);

/** It falls once for each `key`. @param {number} key */
export const confetti = (key) => h("div#confetti", { key }, CONFETTI);
