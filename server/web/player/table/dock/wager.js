// Choosing an amount. The suggestion is only a placeholder, so whatever is typed replaces it.

/** @import { AmountEntry, Choice, Prompt } from "../../../types.js" */
/** @import { PlayerApp } from "../../state.js" */
/** @import { Draft } from "../steps.js" */
import { button, changedBox } from "../../../common/controls.js";
import { h } from "../../../common/dom.js";
import { answer, changeDraft, choiceButton } from "./answer.js";

/** @param {Prompt} question @param {AmountEntry} amount @param {Draft} draft */
export function wager({ id, choices }, { label, in_brief }, { suggested = in_brief.suggested, typed = "" }) {
	const suggest = (/** @type {string} */ sum) => (/** @type {PlayerApp} */ app) =>
		changeDraft(app, { suggested: sum, typed: "", mistake: "" });
	// All in stands among the chips, so like them it only fills in the amount.
	const other = (/** @type {Choice} */ choice) =>
		choice.answer === "all_in"
			? button(choice.label, suggest(in_brief.up_to), { keys: choice.keys })
			: choiceButton(choice);
	const chips = in_brief.presets.map((sum) => button(sum, suggest(sum), { class: "chip" }));
	const box = {
		inputmode: "decimal",
		autocomplete: "off",
		"aria-labelledby": "prompt",
		oninput: type,
		mounted: focusOnALaptop,
	};
	return h(
		"form#wager",
		{ key: id, onsubmit: (app) => answer(app, typed.trim() || suggested) },
		h("div#chips", chips, choices.map(other)),
		h("input#amount", { ...box, value: typed, placeholder: suggested }),
		h("button#stake.answer.primary.big", typed.trim() ? label : `${label} ${suggested}`),
	);
}

/** @param {PlayerApp} app @param {Event} input */
const type = (app, input) => changeDraft(app, { typed: changedBox(input).value, mistake: "" });

/** On a phone, the keyboard would cover the table. @param {PlayerApp} app @param {HTMLElement} box */
function focusOnALaptop({ state }, box) {
	const isBusy = state.sheet || document.activeElement?.id === "line";
	if (!isBusy && matchMedia("(hover: hover)").matches) box.focus();
}
