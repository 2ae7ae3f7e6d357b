// A list for a projector, which no one scrolls: as large as fits, and in pages if it must be.

import { $, fill } from "./dom.js";

/** In rem. The least can still be read from the back row. */
const [SMALLEST, LARGEST, STEP] = [0.8, 2.4, 0.02];

export class FittedList {
	/** What the pages were cut for. */
	#key = "";
	/** @type {HTMLElement[][]} */
	#pages = [];
	#box;
	#largest;

	/** @param {string} id A box of a set size, whose rows wrap into columns. */
	constructor(id, largest = LARGEST) {
		this.#box = $(id);
		this.#largest = largest;
	}

	/**
	 * Shows the page whose turn it is, and says which that is of how many.
	 * @param {HTMLElement[]} rows @param {(pages: number) => number} turn
	 * @param {number} [smallest] The size below which it is better to turn a page.
	 */
	show(rows, turn, smallest = SMALLEST) {
		const box = this.#box;
		const key = JSON.stringify([box.clientWidth, box.clientHeight, smallest, rows.map((row) => row.textContent)]);
		if (key !== this.#key) [this.#key, this.#pages] = [key, this.#layOut(rows, smallest)];
		const page = turn(this.#pages.length) % this.#pages.length;
		// Filling it again would start any animation afresh.
		const shown = this.#pages[page];
		if (box.firstChild !== shown[0] || box.children.length !== shown.length) fill(box, ...shown);
		return { page: page + 1, pages: this.#pages.length };
	}

	/** Cuts the rows into the fewest even pages, and sets the largest size at which each fits. */
	#layOut(/** @type {HTMLElement[]} */ rows, /** @type {number} */ smallest) {
		/** @param {number} count */
		const cut = (count) => {
			const size = Math.ceil(rows.length / count);
			const length = Math.ceil(rows.length / size) || 1;
			return Array.from({ length }, (_, page) => rows.slice(page * size, (page + 1) * size));
		};
		this.#box.style.removeProperty("--row");
		let count = 1;
		while (count < rows.length && !this.#fits(cut(count), smallest)) count++;
		const pages = cut(count);
		let [fitting, tooLarge] = [Math.min(smallest, SMALLEST), this.#largest];
		while (tooLarge - fitting > STEP) {
			const size = (fitting + tooLarge) / 2;
			if (this.#fits(pages, size)) fitting = size;
			else tooLarge = size;
		}
		this.#balance(pages, fitting);
		return pages;
	}

	/** Spreads the rows out so that the columns are even, if that costs little of their size. */
	#balance(/** @type {HTMLElement[][]} */ pages, /** @type {number} */ size) {
		const [longest] = pages;
		this.#fits([longest], size);
		const columns = new Set(longest.map((row) => row.offsetLeft)).size;
		const height = Math.floor(this.#box.clientHeight / Math.ceil(longest.length / columns));
		if (columns > 1) this.#box.style.setProperty("--row", `${height - 0.5}px`);
		if ([1, 0.96, 0.92].some((share) => this.#fits(pages, share * size))) return;
		this.#box.style.removeProperty("--row");
		this.#fits(pages, size);
	}

	/** Sets the size, and says whether every page fits at it. @param {HTMLElement[][]} pages @param {number} size */
	#fits(pages, size) {
		const box = this.#box;
		box.style.fontSize = `${size}rem`;
		return pages.every((rows) => {
			fill(box, ...rows);
			return box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
		});
	}
}
