import { describe, make } from "./dom.js";

/** @param {number} value */
export const card = (value) => make("span", value % 2 ? "card odd" : "card", `${value}`);

/** A row of cards with its total. Only new cards are added, so only they move. */
export class Cards {
	#row = make("span", "cards");
	#total = make("span", "total");
	element = make("div", "hand", this.#row, this.#total);

	/** @param {import("./types.js").Hand} hand */
	show({ cards, total, bust }) {
		const lying = [...this.#row.children];
		if (lying.some((card, at) => card.textContent !== `${cards[at]}`)) this.#row.replaceChildren();
		for (const value of cards.slice(this.#row.children.length)) this.#row.append(card(value));
		this.#row.style.setProperty("--count", `${cards.length || 1}`);
		this.#total.textContent = total ? `${total}` : "";
		this.#total.classList.toggle("bust", bust);
		describe(this.element, total ? `Cards ${cards.join(", ")}: total ${total}` : "No cards");
	}
}

/** @param {string} path The room is at "", and a table at "/t/CODE". */
export const qr = (path) => Object.assign(make("img", "qr"), { src: `${path}/qr.svg`, alt: "QR code of the link" });

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

/** @param {number} cents */
export const money = (cents) => DOLLARS.format(cents / 100).replace(/\.00$/, "");
