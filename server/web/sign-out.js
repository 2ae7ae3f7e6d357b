// Leaving this device to the next person. Nothing is given up until every warning has been answered.

import { dropAllBanners } from "./banners.js";
import { $, button, fill, make } from "./dom.js";
import { warnOfLeaving } from "./leaving.js";
import { clearLog } from "./log.js";
import { openSheet, sheet } from "./overlay.js";
import { pinForm } from "./pin.js";
import { request, session } from "./session.js";
import { forgetMe, isMyToken, showSignIn } from "./sign-in.js";
import { closeTable } from "./table.js";

const UNSURE = "The room cannot be reached to see whether you have a PIN. With none, you would lose the name.";
const FAREWELL = "You have signed out, and this device has forgotten you.";
/** A link that has died unnoticed must not leave the last person's screen up. */
const TIME_TO_ANSWER_MS = 2000;

export function signOut() {
	session.pacer.skip();
	if (!session.view?.cost_of_leaving) return warnOfNoPin();
	warnOfLeaving("Leave the table and sign out?", "Sign out", warnOfNoPin);
}

async function warnOfNoPin() {
	const account = await request("account").catch(() => null);
	const warning = account ? account.lines[0] : UNSURE;
	if (!warning) return go();
	openSheet(
		"Keep your name?",
		make("p", "", warning),
		account && pinForm(make("button", "big primary", "Set PIN and sign out"), go),
		button("Sign out anyway", go),
		button("Stay", () => sheet.close()),
	);
}

async function go() {
	// The answer is a goodbye, which ends the request as a dropped link would.
	const told = request("sign_out").catch(() => {});
	forgetMe();
	sheet.close();
	$("inside").hidden = true;
	await Promise.race([told, new Promise((giveUp) => setTimeout(giveUp, TIME_TO_ANSWER_MS))]);
	wipeThePage();
}

/** It is not reloaded, since with the room out of reach that would show only the browser's own error. */
function wipeThePage() {
	session.pacer.skip();
	showSignIn();
	sheet.close();
	closeTable();
	dropAllBanners();
	clearLog();
	for (const id of ["me", "sheet-title", "sheet-body", "outage"]) fill($(id));
	$("farewell").textContent = FAREWELL;
}

// The same player may have signed out in another tab.
addEventListener("storage", ({ oldValue, newValue }) => {
	if (newValue !== null || !isMyToken(oldValue)) return;
	forgetMe();
	wipeThePage();
});
