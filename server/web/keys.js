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

// A key presses whichever visible button names it, so keys and buttons cannot disagree.
addEventListener("keydown", (event) => {
	const { key, target } = event;
	if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
	if (target instanceof HTMLInputElement && target.offsetParent) {
		if (key === "Escape") target.blur();
		return;
	}
	for (const button of document.querySelectorAll("button")) {
		const keys = button.getAttribute("aria-keyshortcuts")?.split(" ");
		if (button.offsetParent && keys?.includes(key.toLowerCase())) {
			event.preventDefault();
			return button.click();
		}
	}
	if (key === "t" || key === "/") {
		if (key === "t") event.preventDefault();
		document.getElementById("line")?.focus();
	}
});
