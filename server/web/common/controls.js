// The small parts that every screen is made of.

/** @import { Action } from "./app.js" */
/** @import { Child, Props } from "./dom.js" */
import { h } from "./dom.js";

/**
 * One with another label is another button, and so takes no press until it can have been seen.
 * @param {Child} label @param {Action<MouseEvent>} onclick @param {Props & {keys?: string}} props
 */
export function button(label, onclick, { keys = "", ...props } = {}) {
	const key = typeof label === "string" ? label : undefined;
	const shortcuts = [...keys].join(" ") || null;
	return h("button", { type: "button", key, onclick, "aria-keyshortcuts": shortcuts, ...props }, label, keyCap(keys));
}

/** Shows the first of a button's keys. @param {string} keys */
export const keyCap = (keys) => !!keys && h("kbd", { "aria-hidden": "true" }, keys[0].toUpperCase());

/** @param {string} label @param {Props} props */
export const checkbox = (label, props) => h("label.check", h("input", { type: "checkbox", ...props }), label);

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => h("p", line));

/** Each is set apart, so that one that is written from right to left does not move the others. @param {string[]} all */
export const names = (all) => all.map((name, at) => [at > 0 && ", ", h("bdi", name)]);

/** What a screen reader is told of a picture. @param {string} words */
export const described = (words) => ({ role: "img", "aria-label": words });

/** For `mounted`. @param {unknown} _app @param {HTMLElement} element */
export function focus(_app, element) {
	if (element instanceof HTMLInputElement) element.select();
	// A button at the foot of a form must not scroll its title away.
	element.focus({ preventScroll: element instanceof HTMLButtonElement });
}

/** One of the boxes of the form that has been sent. @param {Event} submission @param {string} name */
export const boxOf = ({ target }, name) =>
	/** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (target).elements.namedItem(name));

/** The box that has been typed in or changed. @param {Event} event */
export const changedBox = ({ target }) => /** @type {HTMLInputElement} */ (target);
