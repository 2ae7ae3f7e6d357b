// Leaving this device to the next person. No step waits for the network, which may be down.

/** @import { Child } from "../../common/dom.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { button, focus } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { closeSheet, openSheet } from "../../common/overlay.js";
import { fetchCode } from "../arriving/rejoin-code.js";
import { forget } from "../arriving/sign-in.js";
import { isForgottenBy } from "../arriving/tokens.js";
import { skipAhead } from "../table/pacing.js";

const NO_CODE_NOW = "The room cannot be reached, so it cannot show your rejoin code.";

/** @param {PlayerApp} app */
export function signOut(app) {
	// The cost is that of the present, which the screen may not have reached.
	skipAhead(app);
	openSheet(app, (state) => question(state, null));
}

/** @param {State} state @param {Child} code */
const question = ({ table, welcome, outage }, code) => ({
	title: "Sign out?",
	body: [
		table && h("p", h("b", "You leave the table. ", table.view.warning)),
		code ?? [
			h("p", outage ? NO_CODE_NOW : welcome?.code_offer, " With no code, only the host can let you back in."),
			!outage && button("Show my rejoin code", addTheCode, { class: "big primary", keys: "c" }),
		],
		button("Sign out now", goOn, { class: "big", keys: "y" }),
		button("Stay", closeSheet, { class: "big", keys: "n", mounted: focus }),
	],
});

/** @param {PlayerApp} app */
async function addTheCode(app) {
	const code = await fetchCode(app);
	if (app.state.sheet) openSheet(app, (state) => question(state, code));
}

/** @param {PlayerApp} app */
function goOn(app) {
	// A socket sends what it has been given before it closes, so nothing need wait for an answer.
	app.request("sign_out").catch(() => {});
	wipe(app);
}

/** The same player may have signed out in another tab. @param {PlayerApp} app @param {StorageEvent} change */
export function followOtherTabs(app, change) {
	if (isForgottenBy(change, app.state.entry.token)) wipe(app);
}

/** The page is not reloaded, since with the room out of reach that would show only the browser's own error. @param {PlayerApp} app */
const wipe = (app) => forget(app, { farewell: "You have signed out, and this device has forgotten you." });
