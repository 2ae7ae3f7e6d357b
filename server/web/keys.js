import { make } from "./dom.js";

/**
 * Gives a button its keys, and shows the first.
 * @param {string} keys @param {HTMLButtonElement} button
 */
export function keyed(keys, button) {
	if (!keys) return button;
	button.setAttribute("aria-keyshortcuts", [...keys].join(" "));
	button.append(Object.assign(make("kbd", "", keys[0].toUpperCase()), { ariaHidden: "true" }));
	return button;
}

/**
 * The shortcut that a key stands for. Where the layout is not Latin, that goes by the key's position.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key, code }) {
	const position = code.match(/^(?:Key|Digit)(.)$/)?.[1];
	// AZERTY and Dvorak have moved their letters, and put punctuation in their place. Greek has ";" on Q.
	const isLatin = code.startsWith("Digit") ? /^[a-z\d/]+$/i.test(key) : /^[ -~]+$/.test(key) && key !== ";";
	return (position && !isLatin ? position : key).toLowerCase();
}

// A key presses whichever visible button names it, so keys and buttons cannot disagree.
addEventListener("keydown", (event) => {
	const { target } = event;
	if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
	if (target instanceof HTMLInputElement && target.offsetParent) {
		if (event.key === "Escape") target.blur();
		return;
	}
	const key = shortcutOf(event);
	for (const button of document.querySelectorAll("button")) {
		const keys = button.getAttribute("aria-keyshortcuts")?.split(" ");
		if (button.offsetParent && keys?.includes(key)) {
			event.preventDefault();
			return button.click();
		}
	}
	if (key === "t" || key === "/") {
		if (key === "t") event.preventDefault();
		document.getElementById("line")?.focus();
	}
});
