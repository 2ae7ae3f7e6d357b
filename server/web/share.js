// Passing a table's link on. Plain HTTP has neither the clipboard API nor the share sheet.

import { button, make } from "./dom.js";
import { qr } from "./pieces.js";
import { session } from "./session.js";

const NEWS_MS = 3000;

/** @param {string} code */
export function tableLink(code) {
	const link = make("b", "link", `${session.welcome?.link}/t/${code}`);
	const copy = button("Copy link", () => {
		getSelection()?.selectAllChildren(link);
		// If the browser will not copy, the link is at least selected for its own menu.
		copy.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
		setTimeout(() => copy.replaceChildren("Copy link"), NEWS_MS);
	});
	return make("div", "share", qr(`/t/${code}`), copy, link);
}
