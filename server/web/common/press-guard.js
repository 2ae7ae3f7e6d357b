// Debouncing, so that one gesture makes one move. It guards every button, and no button need ask.
//
// The next question's buttons appear where the last one's were. Without this, the second half of a
// double tap would answer a question that the person has not seen.

/** Longer than a double tap, and shorter than the half second between two rolls made on purpose. */
const ONE_GESTURE_MS = 400;
/** No one reacts sooner than this, so an earlier press was meant for what was there before. */
const TIME_TO_SEE_MS = 200;
/** How far apart the two halves of a double tap can land. */
const FINGER_PX = 40;

/** A button waits when it is new, when a sheet opens or closes, and when the `data-about` on or around it changes. */
export class PressGuard {
	#last = { at: -ONE_GESTURE_MS, x: 0, y: 0 };
	/** From when each button takes a press. @type {WeakMap<Element, number>} */
	#readyAt = new WeakMap();

	constructor() {
		const observer = new MutationObserver((changes) => {
			for (const button of new Set(changes.flatMap(affected))) this.#disarm(button);
		});
		observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-about", "open"] });
		addEventListener("click", (press) => this.#guard(press), true);
		addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && key.preventDefault(), true);
	}

	/** Makes a button wait until the person can have seen what it now does. @param {Element} button */
	#disarm(button) {
		const ready = Math.max(performance.now() + TIME_TO_SEE_MS, this.#last.at + ONE_GESTURE_MS);
		this.#readyAt.set(button, ready);
		button.setAttribute("aria-disabled", "true");
		const arm = () => this.#readyAt.get(button) === ready && button.removeAttribute("aria-disabled");
		// A timer drops fractions of a millisecond, and the button must not look ready before it is.
		setTimeout(arm, Math.ceil(ready - performance.now()) + 1);
	}

	/** A press that is refused does not make the wait any longer. @param {MouseEvent} press */
	#guard(press) {
		const { target, timeStamp: at, clientX: x, clientY: y } = press;
		if (!(target instanceof Element)) return;
		const [button, last] = [target.closest("button"), this.#last];
		// A key's press has a `detail` of 0, and no place.
		const isSecondHalf =
			press.detail > 0 && at < last.at + ONE_GESTURE_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
		if (isSecondHalf || (button && at < (this.#readyAt.get(button) ?? 0))) {
			press.preventDefault();
			press.stopPropagation();
		} else if (!target.closest("label, input, select")) {
			this.#last = { at, x, y };
			if (button) this.#disarm(button);
		}
	}
}

/** @param {Node} node */
const buttonsIn = (node) =>
	node instanceof Element ? [...(node.matches("button") ? [node] : node.querySelectorAll("button"))] : [];

/** @param {MutationRecord} change */
function affected({ attributeName, target, addedNodes }) {
	if (attributeName === "data-about") return buttonsIn(target);
	if (attributeName === "open") return target instanceof HTMLDialogElement ? buttonsIn(document.body) : [];
	return [...addedNodes].flatMap(buttonsIn);
}
