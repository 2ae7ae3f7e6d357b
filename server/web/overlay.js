// What is shown over or above the lobby and the table.

/** @import { Child } from "./dom.js" */
import { $, button, fill, make, paragraphs } from "./dom.js";

export const sheet = /** @type {HTMLDialogElement} */ ($("sheet"));
let fading = 0;

/** @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
	$("sheet-title").textContent = title;
	$("sheet-error").textContent = "";
	fill($("sheet-body"), ...content);
	if (!sheet.open) sheet.showModal();
	sheet.scrollTop = 0;
}

/** @param {string} text */
export function toast(text) {
	$("toast").textContent = text;
	clearTimeout(fading);
	fading = setTimeout(() => fill($("toast")), 3000 + 40 * text.length);
}

/** An open sheet would cover a toast. @param {string} text */
export function showError(text) {
	if (sheet.open) $("sheet-error").textContent = text;
	else toast(text);
}

/** Stays until it is dismissed. @param {string[]} lines @param {Child[]} buttons */
export function banner(lines, ...buttons) {
	$("banner").hidden = !lines.length;
	fill(
		$("banner"),
		make("div", "", ...paragraphs(lines)),
		...buttons,
		button("Dismiss", () => banner([])),
	);
}

sheet.onclick = ({ target, clientX: x, clientY: y }) => {
	const { left, right, top, bottom } = sheet.getBoundingClientRect();
	if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
};
