// A list for a projector, which no one scrolls: as large as fits, and in pages if it must be.

/** @import { Tag } from "../common/dom.js" */
/** @import { BoardApp, State } from "./main.js" */
import { draw, h } from "../common/dom.js";

/**
 * @typedef {object} Fit
 * @property {string} measured What it was worked out for.
 * @property {number} pages
 * @property {number} size Of the type, in rem.
 * @property {string} row The least height of a row.
 */

/** @typedef {{list: Tag, number: number, of: number}} Page */

/** In rem. The least can still be read from the back row. */
const [SMALLEST, LARGEST, STEP] = [0.8, 2.4, 0.02];

/**
 * The page whose `turn` it is. Below the smallest size, it is better to turn a page.
 * @param {State} state @param {string} id @param {Tag[]} rows @param {number} turn @returns {Page}
 */
export function fittedList({ fits }, id, rows, turn, largest = LARGEST) {
	/** @param {BoardApp} app @param {HTMLElement} box */
	const drawn = (app, box) => {
		const measured = JSON.stringify([box.clientWidth, box.clientHeight, rows]);
		if (app.state.fits[id]?.measured === measured) return;
		app.set({ fits: { ...app.state.fits, [id]: { measured, ...measure(box, rows, largest) } } });
	};
	const { pages: count = 1, size = SMALLEST, row = "auto" } = fits[id] ?? {};
	const pages = cut(rows, count);
	const at = turn % pages.length;
	const list = h("ol.fitted", { id, drawn, style: { "font-size": `${size}rem`, "--row": row } }, pages[at]);
	return { list, number: at + 1, of: pages.length };
}

/** Into pages of even length. @param {Tag[]} rows @param {number} count */
function cut(rows, count) {
	const size = Math.ceil(rows.length / count);
	const length = Math.ceil(rows.length / size) || 1;
	return Array.from({ length }, (_, page) => rows.slice(page * size, (page + 1) * size));
}

/**
 * Finds the fewest pages, and the largest size at which each fits, by trying them in a copy of the box.
 * @param {HTMLElement} box @param {Tag[]} rows @param {number} largest
 */
function measure(box, rows, largest) {
	const copy = /** @type {HTMLElement} */ (box.cloneNode());
	Object.assign(copy.style, { position: "absolute", width: `${box.clientWidth}px`, height: `${box.clientHeight}px` });
	box.after(copy);
	/** @param {Tag[][]} pages @param {number} size */
	const fits = (pages, size, row = "auto") => {
		copy.style.fontSize = `${size}rem`;
		copy.style.setProperty("--row", row);
		return pages.every((page) => {
			draw(copy, page, { run: () => {}, afterwards: [] });
			return copy.scrollWidth <= copy.clientWidth && copy.scrollHeight <= copy.clientHeight;
		});
	};
	let count = 1;
	while (count < rows.length && !fits(cut(rows, count), SMALLEST)) count++;
	const pages = cut(rows, count);
	let [size, tooLarge] = [SMALLEST, largest];
	while (tooLarge - size > STEP) {
		const between = (size + tooLarge) / 2;
		if (fits(pages, between)) size = between;
		else tooLarge = between;
	}
	// The rows are spread out so that the columns are even, if that costs little of their size.
	fits([pages[0]], size);
	const columns = new Set(Array.from(copy.children, (row) => row.getBoundingClientRect().left)).size;
	const even = `${Math.floor(copy.clientHeight / Math.ceil(pages[0].length / columns)) - 0.5}px`;
	const share = columns > 1 && [1, 0.96, 0.92].find((share) => fits(pages, share * size, even));
	copy.remove();
	return share ? { pages: pages.length, size: share * size, row: even } : { pages: pages.length, size, row: "auto" };
}
