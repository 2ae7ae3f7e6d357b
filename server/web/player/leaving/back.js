// The browser's Back button closes a sheet, then asks about the table, and only then leaves the site.
//
// The history has one entry for the lobby, one more in a game, and one more under a sheet.

/** @import { PlayerApp, State } from "../state.js" */
import { closeSheet } from "../../common/overlay.js";
import { greedyOnScreen } from "../greedy/play.js";
import { askToLeaveGreedy } from "../greedy/screen.js";
import { leave } from "./leaving.js";

const WATCHING = "#watch";

const depthNow = () => Number(history.state?.depth ?? 0);
const depthOf = (/** @type {State} */ state) =>
	Number(!!(state.table ?? greedyOnScreen(state))) + Number(!!state.sheet);

/** So that a reload comes back here, and does not turn a watcher into a player. @param {State} state */
const pathOf = ({ table }) => (table ? `/t/${table.view.code}${table.played ? "" : WATCHING}` : "/");

export function linkedTable() {
	const code = location.pathname.match(/^\/t\/(.+)/)?.[1].toUpperCase();
	return code ? { code, isWatching: location.hash === WATCHING } : null;
}

/** Makes the history and the address match the screen. @param {PlayerApp} app */
export function updateHistory(app) {
	if (app.state.isGoingBack || app.state.linked) return;
	const [depth, path] = [depthOf(app.state), pathOf(app.state)];
	while (depthNow() < depth) history.pushState({ depth: depthNow() + 1 }, "", path);
	if (location.pathname + location.hash !== path) history.replaceState(history.state, "", path);
	if (depthNow() > depth) {
		app.set({ isGoingBack: true });
		history.go(depth - depthNow());
	}
}

/** @param {PlayerApp} app */
export function onBack(app) {
	const isPersonGoingBack = !app.state.isGoingBack && depthNow() < depthOf(app.state);
	app.set({ isGoingBack: false });
	if (!isPersonGoingBack) return;
	if (app.state.sheet) return closeSheet(app);
	return app.state.table ? leave(app, "go_back") : askToLeaveGreedy(app);
}
