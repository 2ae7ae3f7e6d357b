// A key presses whichever visible button names it, so keys and buttons cannot disagree.

/** @import { PlayerApp } from "./state.js" */
import { skipAhead } from "./table/pacing.js";

/** @param {PlayerApp} app @param {KeyboardEvent} event */
export function pressKey(app, event) {
	const { target } = event;
	if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
	const key = shortcutOf(event);
	if (target instanceof HTMLInputElement) {
		if (key === "escape") target.blur();
		// No amount has a letter in it, so in that box the letters still press their buttons.
		if (target.inputMode !== "decimal" || !/^[a-z]$/.test(key)) return;
	}
	for (const button of document.querySelectorAll(app.state.sheet ? "dialog button" : "button")) {
		const keys = button.getAttribute("aria-keyshortcuts")?.split(" ");
		if (button instanceof HTMLElement && button.offsetParent && keys?.includes(key)) {
			event.preventDefault();
			return button.click();
		}
	}
	if (app.state.sheet) return;
	// Wherever the focus has got to, a bet can still be typed and made.
	const isForABet = /^[\d.]$/.test(key) || (key === "enter" && target === document.body);
	if (isForABet) document.getElementById("amount")?.focus();
	else if (key === "t" || key === "/") {
		if (key === "t") event.preventDefault();
		document.getElementById("line")?.focus();
	} else if (key === "escape") skipAhead(app);
}

/**
 * The shortcut that a key stands for. Where the layout is not Latin, that goes by the key's position.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key = "", code = "" }) {
	const position = code.match(/^(?:Key|Digit)(.)$/)?.[1];
	// AZERTY and Dvorak have moved their letters, and put punctuation in their place. Greek has ";" on Q.
	const isLatin = code.startsWith("Digit") ? /^[a-z\d/]+$/i.test(key) : /^[ -~]+$/.test(key) && key !== ";";
	return (position && !isLatin ? position : key).toLowerCase();
}
