// The end of a match or a tournament: a step for each player, the highest for the winner.

/** @import { PodiumPlace } from "../types.js" */
import { h } from "./dom.js";

/** @param {PodiumPlace[]} places The best first. */
export const podium = (places) => h("ol.podium", { class: [places.length > 2 && "wide"] }, places.map(step));

/** @param {PodiumPlace} place */
const step = ({ place, name, result, is_winner, is_own }) =>
	h(
		"li",
		{ class: [is_winner && "winner", is_own && "you"], style: { "--place": Number.parseInt(place ?? "3", 10) } },
		h("bdi", name),
		h("div", h("b", place), h("small", result)),
	);
