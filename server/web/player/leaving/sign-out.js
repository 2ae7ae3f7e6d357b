// Leaving this device to the next person. Nothing is given up until every warning has been answered.

/** @import { Check } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { forget, showDoor } from "../arriving/sign-in.js";
import { warn } from "./leaving.js";

/** @type {Check} */
const UNSURE = {
	about: "name",
	question: "Keep your name?",
	cost: "The room cannot be reached to see whether you have a PIN. With none, you would lose the name.",
	go_on: "Sign out anyway",
};

/** @param {PlayerApp} app */
export async function signOut(app) {
	const answer = await app.request({ before: "sign_out" }).catch(() => null);
	warn(app, answer?.view.warnings ?? [UNSURE], () => {
		// A socket sends what it has been given before it closes, so nothing need wait for an answer.
		app.request("sign_out").catch(() => {});
		wipe(app);
	});
}

/** The same player may have signed out in another tab. @param {PlayerApp} app @param {StorageEvent} change */
export function followOtherTabs(app, { oldValue, newValue }) {
	if (newValue === null && oldValue && oldValue === app.state.entry.token) wipe(app);
}

/** The page is not reloaded, since with the room out of reach that would show only the browser's own error. @param {PlayerApp} app */
function wipe(app) {
	forget(app.state.entry);
	showDoor(app, { asks: "name", farewell: "You have signed out, and this device has forgotten you." });
}
