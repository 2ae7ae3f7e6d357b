import { make } from "./dom.js";

/** @param {number} value */
export function card(value) {
	const element = make("span", value % 2 ? "card" : "card even", `${value}`);
	element.dataset.value = `${value}`;
	return element;
}

/** A row of cards with its total. Only new cards are added, so only they move. */
export class Cards {
	#row = make("span", "cards");
	#total = make("span", "total");
	element = make("div", "hand", this.#row, this.#total);

	/** @param {import("./types.js").Hand} hand */
	show({ cards, total, bust }) {
		const lying = [...this.#row.children];
		if (lying.some((slot, at) => slot.textContent !== `${cards[at]}`)) this.#row.replaceChildren();
		for (const value of cards.slice(this.#row.children.length)) this.#row.append(make("span", "", card(value)));
		this.#total.textContent = total ? `${total}` : "";
		this.#total.classList.toggle("bust", bust);
		describe(this.element, total ? `Cards ${cards.join(", ")}: total ${total}` : "No cards");
	}
}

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

/** @param {Element} picture @param {string} words */
export function describe(picture, words) {
	picture.setAttribute("role", "img");
	picture.setAttribute("aria-label", words);
}

/** @param {string} path The room is at "", and a table at "/t/CODE". */
export const qr = (path) => Object.assign(make("img", "qr"), { src: `${path}/qr.svg`, alt: "QR code of the link" });

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

/** @param {number} cents */
export const money = (cents) => DOLLARS.format(cents / 100).replace(/\.00$/, "");
