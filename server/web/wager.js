// Choosing an amount. The suggestion is only a placeholder, so whatever is typed replaces it.

/** @import { AmountEntry } from "./types.js" */
import { $, button, field, fill } from "./dom.js";
import { sheet } from "./overlay.js";
import { money } from "./pieces.js";
import { disarm } from "./press-guard.js";

let verb = "";
let suggested = 0;

/** @param {AmountEntry} entry @param {HTMLElement[]} others The answers that are no amount. */
export function offerAmounts(entry, others) {
	const chips = entry.presets.map((cents) => button(money(cents), () => suggest(cents), "chip"));
	fill($("chips"), ...chips, ...others);
	verb = entry.label;
	suggest(entry.suggested);
	disarm($("stake"));
	const isBusy = sheet.open || document.activeElement === $("line");
	// On a phone, the keyboard would cover the table.
	if (!isBusy && matchMedia("(hover: hover)").matches) field("amount").focus();
}

/** As a person would type it. */
export const chosenAmount = () => field("amount").value.trim() || (suggested / 100).toFixed(2);

/** @param {number} cents */
export function suggest(cents) {
	suggested = cents;
	Object.assign(field("amount"), { value: "", placeholder: money(cents) });
	label();
}

function label() {
	$("stake").textContent = field("amount").value.trim() ? verb : `${verb} ${money(suggested)}`;
}

field("amount").oninput = label;
