/** @import { Child } from "../dom.js" */

import { h } from "../dom.js";
import { EXPRESSIONS } from "./avatar.js";
import { both, layer, oval, ovals } from "./shapes.js";

const DISC = layer("fur", oval(20, 22, 16.5));

/** Each has a colour, and then its layers. */
export const ICONS = {
	clap: icon("orange", [
		layer("fur", both("M19 21L18 11Q16 7 14 11L14 17L11 9Q8 6 7 11L9 20L6 17Q2 16 3 21L9 34Q14 40 19 35Z")),
		layer("line", `M20 1L20 6${both("M12 1L14 5")}`),
	]),
	wow: icon("blue", [
		DISC,
		layer("pale", ovals(13.5, 19.5, 4.5, 5.5)),
		layer("ink", ovals(14, 20, 2) + oval(20, 31, 3.5, 4.5)),
	]),
	laugh: icon("yellow", [DISC, ...EXPRESSIONS.happy]),
	groan: icon("purple", [DISC, layer("line", both("M10 16L16 20L10 23")), layer("ink", "M13 34Q20 20 27 34Z")]),
	luck: icon("green", [
		layer("shade", "M19 20L21 20L24 39L21 39Z"),
		layer("fur", ovals(12.5, 10.5, 7.5) + ovals(12.5, 24, 7.5)),
	]),
	fire: icon("red", [
		layer("fur", "M20 1Q23 10 30 17Q37 26 31 34Q20 44 9 34Q2 25 11 13Q12 19 15 19Q13 9 20 1Z"),
		layer("horn", "M20 21Q30 33 20 37Q10 33 20 21Z"),
	]),
};

/** @param {string} colour @param {Child} layers */
function icon(colour, layers) {
	return h("svg.drawing", { class: colour, viewBox: "0 0 40 40", "aria-hidden": "true" }, layers);
}
