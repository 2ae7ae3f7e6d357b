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

/** A cube that tumbles. */
export class Die {
	#cube = make("span", "cube");
	#spin = 0;
	element = make("span", "die", this.#cube);

	/** @param {number} [value] */
	constructor(value) {
		for (const { pips, x, y } of FACES) {
			const face = make("span", "face", ...Array.from("012345678", (at) => make("i", pips.includes(at) ? "pip" : "")));
			face.style.setProperty("--side", `rotateX(${-x}deg) rotateY(${-y}deg)`);
			this.#cube.append(face);
		}
		this.show(value, false);
	}

	/** @param {number | undefined} value @param {boolean} thrown */
	show(value, thrown) {
		const { x, y } = FACES[(value ?? 5) - 1];
		if (thrown) this.#spin += 360;
		this.#cube.style.transform = `rotateX(${x + this.#spin}deg) rotateY(${y + this.#spin}deg)`;
		this.element.classList.toggle("idle", !value);
		describe(this.element, value ? `Die: ${value}` : "Die: not rolled");
	}
}
