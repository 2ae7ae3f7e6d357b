// Pausing the room, and telling everyone something.

/** @import { Overview } from "../types.js" */
/** @import { HostApp } from "./state.js" */
import { boxOf, button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { controlButton, give } from "./orders.js";

const BOX = { "aria-label": "Tell everyone", placeholder: "Tell everyone", autocomplete: "off", maxlength: 600 };

/** @param {Overview} overview */
export const bulletinPanel = ({ bulletin: { is_paused, pause_words, announcement }, resume, take_down }) =>
	h(
		"section#bulletin.panel",
		{ "aria-label": "Pause and announce", class: [is_paused && "paused"] },
		h(
			"form.row",
			{ onsubmit: announce },
			is_paused ? controlButton(resume, "primary") : button("Pause", pause, { class: "primary" }),
			is_paused && h("b", { role: "status" }, "The room is paused. ", h("bdi", pause_words)),
			h("input#announcement", BOX),
			h("button", "Announce"),
		),
		announcement && h("div.row", h("p.grow", "On every screen: ", h("bdi", announcement)), controlButton(take_down)),
	);

/** Any words in the box go with it. @param {HostApp} app */
async function pause(app) {
	const box = /** @type {HTMLInputElement} */ (document.getElementById("announcement"));
	await give(app, { pause: box.value || null }, "No clock is running, and no move counts.");
	box.value = "";
}

/** @param {HostApp} app @param {Event} submission */
async function announce(app, submission) {
	const box = boxOf(submission, "announcement");
	await give(app, { announce: box.value }, "Everyone has been told.");
	box.value = "";
}
