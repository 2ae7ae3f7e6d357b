// What a phone and the board both show and play of Greedy Pig.

import { h } from "./dom.js";
/** @import { GreedyView } from "../types.js" */
/** @import { SharedState } from "./app.js" */
import { die, pot } from "./pictures/die.js";
import { PITCHES, play } from "./sound.js";

/** @param {GreedyView} view */
export function dieAndPot({ dice, rolls, phase, risk, pot: points }) {
	const total = phase === "over" ? pot(points, "gone", "lost") : pot(points, "pot", risk);
	return h("div.dice", die(dice.at(-1), rolls), total);
}

/** @param {SharedState} state @param {GreedyView} view */
export function playTheRoll(state, { phase, risk }) {
	if (phase === "asking" || phase === "rolling_on" || phase === "rerolling") play(state, "draw", PITCHES[risk]);
}
