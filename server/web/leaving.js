// Getting up from a table, with a warning first if that costs anything.

import { button, make } from "./dom.js";
import { openLiveSheet, sheet } from "./overlay.js";
import { request, session } from "./session.js";

/**
 * What the person is trying to do: as a question, as a button, and whatever follows the leaving.
 * @typedef {{question: string, confirm: string, next?: () => unknown}} Attempt
 */

/** @type {Attempt} */
const LEAVE = { question: "Leave the table?", confirm: "Leave the table" };

/** @param {Attempt} attempt */
export function leave(attempt = LEAVE) {
	// The cost is that of the present, which the screen may not have reached.
	session.pacer.skip();
	const { view, tournament } = session;
	return (tournament?.call ? view?.cost_when_called : view?.cost_of_leaving) ? askToLeave(attempt) : go(attempt);
}

/** @param {Attempt} attempt */
export const askToLeave = (attempt = LEAVE) => warnOfLeaving(attempt.question, attempt.confirm, () => go(attempt));

/**
 * Play goes on meanwhile, so the cost is read afresh.
 * @param {string} question @param {string} confirm @param {() => unknown} action
 */
export function warnOfLeaving(question, confirm, action) {
	const code = session.view?.code;
	warn(question, () => (session.view?.code === code ? session.view?.warning : null), confirm, action);
}

/**
 * @param {string} question @param {() => string | null | undefined} cost
 * @param {string} confirm @param {() => unknown} action
 */
export function warn(question, cost, confirm, action) {
	const goOn = () => {
		sheet.close();
		return action();
	};
	openLiveSheet(question, cost, (cost) => [
		make("p", "", cost),
		button(confirm, goOn, "big"),
		button("Stay", () => sheet.close(), "big primary"),
	]);
}

/** @param {Attempt} attempt */
async function go({ next }) {
	if (session.view) await request({ leave: session.view.code });
	await next?.();
}
