// Nothing here reads HTML. A string always becomes text, so a name or a chat line cannot be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function make(tag, classes = "", ...children) {
	const element = document.createElement(tag);
	element.className = classes;
	fill(element, ...children);
	return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
	element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @type {(label: Child, action: () => unknown, classes?: string) => HTMLButtonElement} */
export function button(label, action, classes = "") {
	return Object.assign(make("button", classes, label), { type: "button", onclick: action });
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills an element only if its data has changed, so that focus and taps survive.
 * @type {(element: Element, data: unknown, render: () => Child[]) => void}
 */
export function refill(element, data, render) {
	const key = JSON.stringify(data);
	if (shown.get(element) !== key) fill(element, ...render());
	shown.set(element, key);
}

/** @type {(form: HTMLElement, action: () => unknown) => void} */
export function onSubmit(form, action) {
	form.onsubmit = (event) => {
		event.preventDefault();
		return action();
	};
}

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => make("p", "", line));

/** @param {string} name @param {Record<string, string | boolean>} properties */
export const input = (name, properties) => Object.assign(make("input"), { name }, properties);

/** @param {Element} picture @param {string} words */
export function describe(picture, words) {
	picture.setAttribute("role", "img");
	picture.setAttribute("aria-label", words);
}
