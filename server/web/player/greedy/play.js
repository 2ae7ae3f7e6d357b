// Joining Greedy Pig, choosing and leaving.

/** @import { Message } from "../../common/link.js" */
/** @import { GreedyChoice, GreedyView } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { playTheRoll } from "../../common/greedy.js";
import { Refusal } from "../../common/link.js";
import { play } from "../../common/sound.js";
import { load, save } from "../../common/storage.js";
import { GREEDY_DISMISSED, randomHex } from "../arriving/tokens.js";
import { alertPlayer } from "../news/alert.js";
import { note } from "../news/log.js";

/**
 * @typedef {object} Greedy
 * @property {GreedyView} view
 * @property {number} received When its clock was read.
 * @property {boolean} hasAskedToJoin
 * @property {boolean} isSent A choice is on its way.
 * @property {boolean} isDismissed The invitation at a table is, or else the end.
 */

/** The game, if it has the lobby's place. @param {State} state */
export const greedyOnScreen = ({ greedy, table }) =>
	!table && greedy?.view.is_in && !(isOver(greedy.view) && greedy.isDismissed) ? greedy : null;

/** The game, if it goes on without the player. @param {State} state */
export const greedyToJoin = ({ greedy }) => (greedy && !greedy.view.is_in && !isOver(greedy.view) ? greedy : null);

/** @param {State} state */
export const greedyQuestion = (state) => (state.pause ? null : (greedyOnScreen(state)?.view.question ?? null));

/** @param {GreedyView} view */
export const isOver = ({ phase }) => phase === "finished";

/** @param {PlayerApp} app @param {Partial<Greedy>} changes */
const change = (app, changes) => app.state.greedy && app.set({ greedy: { ...app.state.greedy, ...changes } });

/** @param {GreedyView} view */
const dismissal = (view) => `${view.game} ${isOver(view)}`;

/** @param {PlayerApp} app @param {Message<"greedy">} message */
export function followGreedy(app, { view }) {
	const before = app.state.greedy?.view.game === view.game ? app.state.greedy : null;
	const [hasAskedToJoin, isDismissed] = [
		!!before?.hasAskedToJoin,
		load("sessionStorage", GREEDY_DISMISSED) === dismissal(view),
	];
	app.set({ greedy: { view, received: Date.now(), hasAskedToJoin, isSent: false, isDismissed } });
	if (!greedyOnScreen(app.state)) return;
	if (!before?.view.is_in) {
		app.set({ sheet: null, endings: [] });
		alertPlayer(app.state);
	} else if (before.view.step !== view.step) {
		for (const line of view.lines) note(app, line, view.phase === "began" ? "heading" : "play");
		if (view.moment) play(app.state, view.moment.kind);
		else playTheRoll(app.state, view);
	}
}

/** Whoever is in the lobby plays, unless they have left this game. @param {PlayerApp} app */
export function joinFromTheLobby(app) {
	const [greedy, { table, linked }] = [greedyToJoin(app.state), app.state];
	if (greedy && !greedy.view.has_left && !greedy.hasAskedToJoin && !table && !linked) app.run(joinGreedy);
}

/** @param {PlayerApp} app */
export function joinGreedy(app) {
	change(app, { hasAskedToJoin: true });
	return app.request({ greedy: { join: randomHex() } });
}

/** For any key or touch. @param {PlayerApp} app */
export function comeBackToGreedy(app) {
	if (greedyOnScreen(app.state)?.view.is_away) app.request({ greedy: { join: null } }).catch(() => {});
}

/** @param {PlayerApp} app @param {GreedyChoice} choice */
export async function choose(app, choice) {
	const question = greedyQuestion(app.state);
	if (!question || app.state.greedy?.isSent) return;
	change(app, { isSent: true });
	try {
		await app.request({ greedy: { choose: { question: question.id, choice } } });
	} catch (error) {
		change(app, { isSent: false });
		// The screen shows what came of the question by now.
		if (!(error instanceof Refusal && error.kind === "too_late_to_choose")) throw error;
	}
}

/** @param {PlayerApp} app */
export function dismissGreedy(app) {
	if (app.state.greedy) save("sessionStorage", GREEDY_DISMISSED, dismissal(app.state.greedy.view));
	change(app, { isDismissed: true });
}

/** The player keeps their score, and no one waits for them. @param {PlayerApp} app */
export async function leaveGreedy(app) {
	const view = app.state.greedy?.view;
	if (!view?.is_in) return;
	dismissGreedy(app);
	if (!isOver(view)) await app.request({ greedy: "leave" });
}
