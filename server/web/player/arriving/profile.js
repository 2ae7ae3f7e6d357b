// The sheet behind the player's own name.

/** @import { PlayerApp, State } from "../state.js" */
import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { closeSheet, toast } from "../../common/overlay.js";
import { pinForm } from "../leaving/pin.js";
import { signOut } from "../leaving/sign-out.js";
import { showHistory } from "../lobby/history.js";
import { alertSwitch } from "../news/alert.js";
import { stopIgnoring } from "../news/log.js";

/** @param {State} state */
export const profile = (state) => ({
	title: state.entry.name,
	body: [
		button("Your games", (app) => showHistory(app)),
		alertSwitch(state),
		[...state.ignored].map(([id, name]) => button(`Show ${name}’s chat again`, (app) => stopIgnoring(app, id))),
		pinForm(h("button", "Set PIN"), pinIsSet),
		button("Sign out", signOut),
	],
});

/** @param {PlayerApp} app */
function pinIsSet(app) {
	closeSheet(app);
	toast(app, "Your PIN is set.");
}
