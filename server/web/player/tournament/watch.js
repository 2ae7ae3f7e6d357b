// Showing a game that is still going to a player who waits for it to end.

/** @import { PlayerApp, State } from "../state.js" */
import { greedyOnScreen } from "../greedy/play.js";

/** In the lobby after their own game: time to read the result, or to press Review. */
const TIME_TO_READ_MS = 3000;

/**
 * @typedef {object} Watch
 * @property {string} code The game that they were last shown.
 * @property {number} notBefore
 * @property {string} declined The heading of the round in which they left such a game, and so want no more.
 */

/** @param {PlayerApp} app @param {State} before */
export function watchAGame(app, before) {
	const { table, sheet, tournament, watch, now } = app.state;
	if (!table && before.table?.played) return app.set({ watch: { ...watch, notBefore: now + TIME_TO_READ_MS } });
	const isBusy = table || sheet || greedyOnScreen(app.state) || document.hidden || !app.link.isUp;
	const code = tournament?.view.watch;
	if (!code || code === watch.code || isBusy || now < watch.notBefore || watch.declined === roundOf(app.state)) return;
	app.set({ watch: { ...watch, code } });
	// It may have ended just now, and then another is offered.
	app.request({ watch: code }).catch(() => {});
}

/** @param {PlayerApp} app */
export function noteLeavingAGame(app) {
	const { table, watch } = app.state;
	if (table?.view.code === watch.code) app.set({ watch: { ...watch, declined: roundOf(app.state) } });
}

/** @param {State} state */
const roundOf = ({ tournament }) => `${tournament?.view.number} ${tournament?.view.heading}`;
