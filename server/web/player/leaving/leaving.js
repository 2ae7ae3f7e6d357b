// Getting up from a table. The server says what to warn of first, and in which order.

/** @import { Attempt, Check } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { button, focus } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { closeSheet, openSheet } from "../../common/overlay.js";
import { skipAhead } from "../table/pacing.js";
import { pinForm } from "./pin.js";

/** @typedef {(app: PlayerApp) => unknown} Deed */

/** @param {PlayerApp} app @param {Attempt} before @param {Deed} [next] What follows the leaving. */
export const leave = (app, before = "leave", next = undefined) =>
	attempt(app, before, async () => {
		if (app.state.table) await app.request({ leave: app.state.table.view.code });
		await next?.(app);
	});

/** @param {PlayerApp} app @param {Attempt} before @param {Deed} deed */
export async function attempt(app, before, deed) {
	const { warnings } = (await app.request({ before })).view;
	return warn(app, warnings, deed);
}

/** Does `deed` once every warning has been answered. @param {PlayerApp} app @param {Check[]} warnings @param {Deed} deed @returns {unknown} */
export function warn(app, [first, ...rest], deed) {
	// The cost is that of the present, which the screen may not have reached.
	skipAhead(app);
	if (!first) {
		closeSheet(app);
		return deed(app);
	}
	const [code, goOn] = [app.state.table?.view.code, () => warn(app, rest, deed)];
	openSheet(app, (/** @type {State} */ { table }) => {
		if (first.about === "name") return nameWarning(first, goOn, app.link.isUp);
		return !!table && table.view.code === code && warning({ ...first, cost: table.view.warning }, goOn);
	});
}

/** @param {Omit<Check, "about">} check @param {Deed} goOn */
export const warning = ({ question, cost, go_on }, goOn) => ({
	title: question,
	body: [
		h("p", cost),
		button(go_on, goOn, { class: "big", keys: "y" }),
		button("Stay", closeSheet, { class: "big primary", keys: "n", mounted: focus }),
	],
});

/** @param {Check} check @param {Deed} goOn @param {boolean} canSetPin */
const nameWarning = ({ question, cost, go_on }, goOn, canSetPin) => ({
	title: question,
	body: [
		h("p", cost),
		canSetPin && pinForm(h("button.big.primary", "Set PIN and sign out"), goOn),
		button(go_on, goOn),
		button("Stay", closeSheet),
	],
});
