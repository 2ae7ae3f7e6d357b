// Each game's own picture. Nothing else in the page knows one game from another.

/** @import { View } from "./types.js" */
import { Die } from "./die.js";
import { describe, make } from "./dom.js";
import { Cards, card } from "./pieces.js";

/**
 * @typedef {object} Picture
 * @property {() => HTMLElement[]} art What stands on the game's tile in the lobby.
 * @property {(view: View) => Centre} centre
 */

/**
 * The middle of a table. Its parts stay in place from view to view, so that they can move.
 * @typedef {{parts: HTMLElement[], show: (view: View) => void}} Centre
 */

/** @type {Record<string, Picture>} */
export const PICTURES = {
	craps: {
		art: () => [new Die(3).element, new Die(4).element],
		centre: () => withDice(2, points()),
	},
	pig: {
		art: () => [new Die(1).element],
		centre: ({ target }) => withDice(1, { parts: [make("h3", "", `First to ${target}`)], show() {} }),
	},
	twentyone: {
		art: () => [card(10), card(11)],
		centre: dealer,
	},
};

/** @param {number} count @param {Centre} above @returns {Centre} */
function withDice(count, above) {
	const dice = Array.from({ length: count }, () => new Die());
	return {
		parts: [...above.parts, make("div", "dice", ...dice.map((die) => die.element))],
		show(view) {
			above.show(view);
			for (const [at, die] of dice.entries()) die.show(view.dice[at], view.drew);
		},
	};
}

/** @returns {Centre} */
function points() {
	const spots = new Map([4, 5, 6, 8, 9, 10].map((point) => [point, make("span", "", `${point}`)]));
	const row = make("div", "points", ...spots.values());
	return {
		parts: [make("h3", "", "Point"), row],
		show({ point }) {
			describe(row, point ? `The point is ${point}` : "No point yet");
			for (const [value, spot] of spots) spot.classList.toggle("on", value === point);
		},
	};
}

/** @returns {Centre} */
function dealer() {
	const cards = new Cards();
	return { parts: [make("h3", "", "Dealer"), cards.element], show: (view) => view.dealer && cards.show(view.dealer) };
}
