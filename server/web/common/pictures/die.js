// A die, the ones that came before it, and what they have added up to.

import { described } from "../controls.js";
import { h } from "../dom.js";

/** For each face: its pips in a grid of nine, and the turn about x and y that brings it to the front. */
const FACES = [
	{ pips: "4", x: 0, y: 0 },
	{ pips: "26", x: 0, y: 90 },
	{ pips: "246", x: 90, y: 0 },
	{ pips: "0268", x: -90, y: 0 },
	{ pips: "02468", x: 0, y: -90 },
	{ pips: "023568", x: 0, y: 180 },
];

/** Each face is turned by itself. Turning one `preserve-3d` box would be simpler, but at some angles WebKit draws none of it. */
const CUBE = FACES.map(({ pips, x, y }) => {
	const places = Array.from("012345678", (at) => h(pips.includes(at) ? "i.pip" : "i"));
	return h(
		"span.face",
		{ class: [pips.length === 1 && "one"], style: { "--side": `rotateX(${-x}deg) rotateY(${-y}deg)` } },
		places,
	);
});

/** A row of dice that lie still. @param {number[]} dice @param {boolean} areLost */
export const rolls = (dice, areLost) =>
	h(
		"div#rolls",
		{ ...described(`This turn: ${dice.join(", ")}`), class: [areLost && "lost"] },
		dice.map((value) => h("span.die.flat", CUBE[value - 1])),
	);

/** @param {number} points @param {string} label @param {string | null} look A `Risk`, or else `held` or `lost`. */
export const pot = (points, label, look) =>
	h(
		"div#pot",
		{ class: [look] },
		points > 0 && [h("b", { key: `${label} ${points}` }, `${points}`), h("small", label)],
	);

/** A cube that tumbles once more for each of its `throws`. @param {number | undefined} value */
export function die(value, throws = 0) {
	const { x, y } = FACES[(value ?? 5) - 1];
	const style = { "--turn": `rotateX(${x + 360 * throws}deg) rotateY(${y + 360 * throws}deg)` };
	return h(
		"span.die",
		{ ...described(value ? `Die: ${value}` : "Die: not rolled"), class: [!value && "idle"], style },
		CUBE,
	);
}
