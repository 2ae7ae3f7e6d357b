// Sending the host's orders. Nothing that has a warning is sent before the host has read it.

/** @import { Answer, Control, Order, Overview } from "./types.js" */
import { button, input, make, onSubmit } from "../dom.js";
import { Link } from "../link.js";
import { openSheet, sheet, toast } from "../overlay.js";

/** What every part of the page shares. */
export const host = {
	link: new Link("host"),
	/** @type {Overview | null} */
	overview: null,
};

/** @param {string | object} message */
export const ask = async (message) => /** @type {Answer} */ (/** @type {unknown} */ (await host.link.request(message)));

/** @param {Order} order @param {string} [done] What to say if the server reports nothing. */
export async function give(order, done) {
	const { lines } = await ask({ order });
	sheet.close();
	toast(lines.join(" ") || (done ?? ""));
}

/** @param {Control} control @param {string} [classes] */
export const controlButton = (control, classes) => button(control.label, () => use(control), classes);

/** @param {Control} control */
function use({ label, order, warning }) {
	if (!warning) return give(order);
	const cancel = button("Cancel", () => sheet.close());
	const goOn = button(`Yes, ${label.toLowerCase()}`, () => give(order), "primary");
	openSheet(warning.question, make("p", "", warning.cost), make("div", "actions", cancel, goOn));
	cancel.focus();
}

/** For an order that needs a name typed. @param {string} label @param {string} verb @param {(name: string) => Order} order */
export function nameForm(label, verb, order) {
	const name = input("name", { required: true, autocomplete: "off", spellcheck: false });
	const form = make("form", "", make("label", "", label, name), make("button", "primary", verb));
	onSubmit(form, () => give(order(name.value)));
	return form;
}
