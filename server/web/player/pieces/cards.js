/** @import { Hand } from "../../types.js" */
import { described } from "../../common/controls.js";
import { h } from "../../common/dom.js";

/** Only a card that is new to its place is dealt in. @param {number} value */
export const card = (value, place = 0) =>
	h("span.card", { key: `${place} ${value}`, class: [value % 2 > 0 && "odd"] }, `${value}`);

/** A row of cards with its total. @param {Hand} hand */
export const hand = ({ cards, total, bust }) =>
	h(
		"div.hand",
		described(total ? `Cards ${cards.join(", ")}: total ${total}` : "No cards"),
		h("span.cards", { style: { "--count": cards.length || 1 } }, cards.map(card)),
		total > 0 && h("span.total", { class: [bust && "bust"] }, `${total}`),
	);
