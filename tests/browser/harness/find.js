/**
 * @typedef {object} Query
 * @property {"text" | "button" | "box" | "picture"} kind
 * @property {string} words A regular expression.
 * @property {string} within A selector.
 * @property {boolean} [mustBeReady] A button that has only just appeared takes no press.
 */

/**
 * The first thing in sight with these words, as a person or a screen reader finds it. It runs in the page.
 * @param {Query} query
 */
export function find({ kind, words, within, mustBeReady }) {
	const matches = (/** @type {string} */ text) => new RegExp(words).test(text.replace(/\s+/g, " ").trim());
	/** @param {Node} node @returns {string} */
	const spoken = (node) => {
		if (!(node instanceof Element)) return `${node.textContent}`;
		return node.matches("[aria-hidden=true], select, textarea")
			? ""
			: ` ${Array.from(node.childNodes, spoken).join("")} `;
	};
	/** @param {Element} element */
	const nameOf = (element) =>
		element.getAttribute("aria-label") ??
		spoken(
			document.getElementById(`${element.getAttribute("aria-labelledby")}`) ?? element.closest("label") ?? element,
		);
	const hasText = (/** @type {Element} */ element) => matches(`${element.textContent}`);
	const selector = { text: "*", button: "button", box: "input, select, textarea", picture: "[role=img]" }[kind];
	// Nothing behind a sheet can be used.
	const front = (["button", "box"].includes(kind) && document.querySelector("dialog[open]")) || document;
	return Array.from(front.querySelectorAll(selector)).find((element) => {
		if (!element.closest(within) || !element.checkVisibility()) return false;
		if (kind === "text") return hasText(element) && !Array.from(element.children).some(hasText);
		return matches(nameOf(element)) && !(mustBeReady && element.matches("[aria-disabled=true]"));
	});
}
