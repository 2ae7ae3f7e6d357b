// The browser's Back button closes a sheet, then asks about the table, and only then leaves the site.
//
// The history has one entry for the lobby, one more at a table, and one more under a sheet.

import { askToLeave, leave } from "./leaving.js";
import { sheet } from "./overlay.js";
import { session } from "./session.js";

/** Going back takes a moment, in which nothing else may be done to the history. */
let isGoingBack = false;

const depthNow = () => Number(history.state?.depth ?? 0);
const depthWanted = () => Number(!!session.view) + Number(sheet.open);

/** So that a reload comes back here, and does not turn a watcher into a player. */
const path = () => (session.view ? `/t/${session.view.code}${session.played ? "" : "#watch"}` : "/");

/** Makes the history and the address match what is on the screen. */
export function updateHistory() {
	if (isGoingBack) return;
	while (depthNow() < depthWanted()) history.pushState({ depth: depthNow() + 1 }, "", path());
	if (location.pathname + location.hash !== path()) history.replaceState(history.state, "", path());
	isGoingBack = depthNow() > depthWanted();
	if (isGoingBack) history.go(depthWanted() - depthNow());
}

// The entries are not pages, so going back to one has no place to scroll to.
history.scrollRestoration = "manual";
addEventListener("popstate", async () => {
	const isPersonGoingBack = !isGoingBack && depthNow() < depthWanted();
	isGoingBack = false;
	if (isPersonGoingBack && sheet.open) sheet.close();
	else if (isPersonGoingBack && session.played) askToLeave();
	else if (isPersonGoingBack) return Promise.resolve(leave()).finally(updateHistory);
	updateHistory();
});
new MutationObserver(updateHistory).observe(sheet, { attributeFilter: ["open"] });
