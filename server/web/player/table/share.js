// Passing a table's link on. Plain HTTP has neither the clipboard API nor the share sheet.

/** @import { PlayerApp, State } from "../state.js" */
import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";

const NEWS_MS = 3000;

/** @param {State} state @param {string} code */
export const tableLink = ({ welcome, copying, now }, code) =>
	h(
		"div.share",
		h("img.qr", { src: `/t/${code}/qr.svg`, alt: "QR code of the link" }),
		button(copying && now < copying.until ? copying.words : "Copy link", copy, { key: "copy" }),
		h("b.link", `${welcome?.link}/t/${code}`),
	);

/** @param {PlayerApp} app @param {MouseEvent} press */
function copy(app, { target }) {
	getSelection()?.selectAllChildren(/** @type {Node} */ (/** @type {Node} */ (target).nextSibling));
	// If the browser will not copy, the link is at least selected for its own menu.
	app.set({ copying: { words: document.execCommand("copy") ? "Copied" : "Not copied", until: Date.now() + NEWS_MS } });
}
