// What is shown over the lobby and the table.

/** @import { Child } from "./dom.js" */
import { $, fill, refill } from "./dom.js";
import { Refusal } from "./link.js";

export const sheet = /** @type {HTMLDialogElement} */ ($("sheet"));
let fading = 0;
let refresh = () => {};

/** @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
	refresh = () => {};
	$("sheet-title").textContent = title;
	$("sheet-error").textContent = "";
	refill($("sheet-body"), null, () => []);
	fill($("sheet-body"), ...content);
	if (!sheet.open) sheet.showModal();
	sheet.scrollTop = 0;
}

/**
 * Opens a sheet about something that may change beneath it. It closes once `read` gives nothing.
 * @template T
 * @param {string} title @param {() => T | null | undefined} read @param {(data: T) => Child[]} render
 */
export function openLiveSheet(title, read, render) {
	openSheet(title);
	refresh = () => {
		const data = read();
		if (data) refill($("sheet-body"), data, () => render(data));
		else sheet.close();
	};
	refresh();
}

export const refreshSheet = () => sheet.open && refresh();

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

// A refusal that no caller catches is for the person to read.
addEventListener("unhandledrejection", (event) => {
	if (!(event.reason instanceof Refusal)) return;
	event.preventDefault();
	showError(event.reason.message);
});
sheet.onclick = ({ target, clientX: x, clientY: y }) => {
	const { left, right, top, bottom } = sheet.getBoundingClientRect();
	if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
};
