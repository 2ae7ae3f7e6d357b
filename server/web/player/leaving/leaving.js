// Getting up from a table. The server says what to warn of first.

/** @import { Attempt, Check } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { button, focus } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { closeSheet, openSheet } from "../../common/overlay.js";
import { skipAhead } from "../table/pacing.js";
import { noteLeavingAGame } from "../tournament/watch.js";

/** @typedef {(app: PlayerApp) => unknown} Deed */

/** @param {PlayerApp} app @param {Attempt} before @param {Deed} [next] What follows the leaving. */
export const leave = (app, before = "leave", next = undefined) =>
	attempt(app, before, async () => {
		noteLeavingAGame(app);
		if (app.state.table) await app.request({ leave: app.state.table.view.code });
		await next?.(app);
	});

/** @param {PlayerApp} app @param {Attempt} before @param {Deed} deed */
export async function attempt(app, before, deed) {
	const [check] = (await app.request({ before })).view.warnings;
	// The cost is that of the present, which the screen may not have reached.
	skipAhead(app);
	const code = app.state.table?.view.code;
	const goOn = () => {
		closeSheet(app);
		return deed(app);
	};
	if (!check) return goOn();
	openSheet(
		app,
		(/** @type {State} */ { table }) =>
			!!table && table.view.code === code && warning({ ...check, cost: table.view.warning }, goOn),
	);
}

/** @param {Check} check @param {Deed} goOn */
export const warning = ({ question, cost, go_on }, goOn, otherwise = "Stay") => ({
	title: question,
	body: [
		h("p", cost),
		button(go_on, goOn, { class: "big", keys: "y" }),
		button(otherwise, closeSheet, { class: "big primary", keys: "n", mounted: focus }),
	],
});
