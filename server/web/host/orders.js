// Sending the host's orders. Nothing that has a warning is sent before the host has read it.

/** @import { Control, NumberField, Order } from "../types.js" */
/** @import { HostApp } from "./state.js" */
import { boxOf, button, focus } from "../common/controls.js";
import { h } from "../common/dom.js";
import { closeSheet, openFixedSheet, toast } from "../common/overlay.js";

/** @param {HostApp} app @param {Order} order @param {string} done What to say if the server reports nothing. */
export async function give(app, order, done = "") {
	const { lines } = await app.request({ order });
	closeSheet(app);
	toast(app, lines.join(" ") || done);
}

/** @param {Control | null} control @param {string} [classes] */
export const controlButton = (control, classes) =>
	control && button(control.label, (app) => use(app, control), { class: classes });

/** @param {HostApp} app @param {Control} control */
export function use(app, { label, order, warning }) {
	if (!warning) return give(app, order);
	const cancel = button("Cancel", closeSheet, { mounted: focus });
	const goOn = button(`Yes, ${label.toLowerCase()}`, () => give(app, order), { class: "primary" });
	openFixedSheet(app, warning.question, h("p", warning.cost), h("div.actions", cancel, goOn));
}

/** For an order that needs a name typed. @param {string} label @param {string} verb @param {(name: string) => Order} order */
export const nameForm = (label, verb, order) =>
	h(
		"form",
		{ onsubmit: (app, submission) => give(app, order(boxOf(submission, "name").value)) },
		h(
			"label",
			label,
			h("input", { name: "name", required: true, autocomplete: "off", spellcheck: "false", mounted: focus }),
		),
		h("button.primary", verb),
	);

/** A row of a list. @param {string} words @param {Control} control */
export const withControl = (words, control) => h("li", { key: words }, h("bdi.grow", words), controlButton(control));

/** @param {NumberField} number */
export const numberBox = ({ name, label, usual, most }) =>
	h(
		"label",
		{ key: name },
		label,
		h("input", { name, type: "number", required: true, min: 1, max: most, value: `${usual}` }),
	);
