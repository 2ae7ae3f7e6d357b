// The end of a match: a step for each player, the highest for the winner.

/** @import { PodiumPlace } from "./types.js" */
import { make } from "./dom.js";

/** @param {PodiumPlace[]} places The best first. */
export const podium = (places) => make("ol", places.length > 2 ? "podium wide" : "podium", ...places.map(step));

/** @param {PodiumPlace} place */
function step({ place, name, result, is_winner, is_own }) {
	const block = make("div", "", make("b", "", place), make("small", "", result));
	const step = make("li", `${is_winner ? "winner" : ""} ${is_own ? "you" : ""}`, make("bdi", "", name), block);
	step.style.setProperty("--place", `${Number.parseInt(place ?? "3", 10)}`);
	return step;
}
