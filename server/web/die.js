import { describe, make } from "./dom.js";

/** For each face: its pips in a grid of nine, and the turn about x and y that brings it to the front. */
const FACES = [
	{ pips: "4", x: 0, y: 0 },
	{ pips: "26", x: 0, y: 90 },
	{ pips: "246", x: 90, y: 0 },
	{ pips: "0268", x: -90, y: 0 },
	{ pips: "02468", x: 0, y: -90 },
	{ pips: "023568", x: 0, y: 180 },
];

/**
 * A cube that tumbles. Each face is turned by itself, and those that look away are hidden.
 * Turning one `preserve-3d` box would be simpler, but at some angles WebKit draws none of it.
 */
export class Die {
	#spin = 0;
	element = make("span", "die");

	/** @param {number} [value] */
	constructor(value) {
		for (const { pips, x, y } of FACES) {
			const face = make("span", "face", ...Array.from("012345678", (at) => make("i", pips.includes(at) ? "pip" : "")));
			face.style.setProperty("--side", `rotateX(${-x}deg) rotateY(${-y}deg)`);
			this.element.append(face);
		}
		this.show(value, false);
	}

	/** @param {number | undefined} value @param {boolean} thrown */
	show(value, thrown) {
		const { x, y } = FACES[(value ?? 5) - 1];
		if (thrown) this.#spin += 360;
		this.element.style.setProperty("--turn", `rotateX(${x + this.#spin}deg) rotateY(${y + this.#spin}deg)`);
		this.element.classList.toggle("idle", !value);
		describe(this.element, value ? `Die: ${value}` : "Die: not rolled");
	}
}
