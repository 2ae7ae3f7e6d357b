// Each game's own picture. No other script in the page knows one game from another.

/** @import { Child } from "../../common/dom.js" */
/** @import { GameKind, Step } from "../../types.js" */
import { described } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { die, rolls } from "../../common/pictures/die.js";
import { turnTotal } from "../../common/pictures/race.js";
import { card, hand } from "./cards.js";

/**
 * @typedef {object} Picture
 * @property {() => Child} art What stands on the game's tile in the lobby.
 * @property {(view: Step, throws: number) => Child} centre The middle of its table.
 */

/** @type {Record<GameKind, Picture>} */
export const PICTURES = {
	craps: {
		art: () => [die(3), die(4)],
		centre: ({ dice, point }, throws) => [
			h("h3", "Point"),
			points(point),
			h("div.dice", die(dice[0], throws), die(dice[1], throws)),
		],
	},
	pig: {
		art: () => die(1),
		centre: (view, throws) => [
			h("h3", `First to ${view.target}`),
			h("div.dice", die(view.dice[0], throws), turnTotal(view)),
			rolls([...view.earlier_dice, ...view.dice], view.risk === null && view.moment?.kind === "wipeout"),
		],
	},
	twentyone: {
		art: () => [card(10), card(11)],
		centre: ({ dealer, dealer_note }) => [h("h3", "Dealer", dealer_note && ` ${dealer_note}`), dealer && hand(dealer)],
	},
};

/** @param {number | null} point */
function points(point) {
	const spots = [4, 5, 6, 8, 9, 10].map((spot) => h("span", { class: [spot === point && "on"] }, `${spot}`));
	return h("div.points", described(point ? `The point is ${point}` : "No point yet"), spots);
}
