// How the table on the screen follows from the server's patches.

/** @import { Message } from "../../common/link.js" */
/** @import { Prompt, Step } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { randomHex } from "../arriving/tokens.js";
import { leaveGreedy } from "../greedy/play.js";
import { alertPlayer } from "../news/alert.js";
import { note } from "../news/log.js";
import { changeTable } from "../state.js";
import { greet } from "./moments.js";
import { inTurn, skipAhead } from "./pacing.js";

/**
 * @typedef {object} Table
 * @property {Step} view
 * @property {number} received When its clock was read.
 * @property {number} seatedAt When the player came, or sat down. Some offers count from then.
 * @property {boolean} played They have had a place here, even if they are now on their way out.
 * @property {boolean} hasWaited For other people, since their last question.
 * @property {string[]} rules
 * @property {string} headline
 * @property {number} throws
 * @property {string[]} feats The streak or personal bests of the result that is in sight.
 * @property {number} told The latest event that is in the log.
 * @property {{position: number, lines: string[]} | null} hint
 * @property {Draft} draft
 */

/**
 * What has been done about the open question.
 * @typedef {{suggested?: string, typed?: string, isSent?: boolean, mistake?: string}} Draft
 */

/** The question that the person has to answer. @param {State} state */
export function openQuestion({ table, pause }) {
	const question = table?.view.question;
	return question && !question.is_automatic && !pause ? question : null;
}

/** @param {PlayerApp} app @param {Prompt} question @param {string} text */
export const sendAnswer = (app, { id, takes_salt }, text) =>
	app.request({ answer: { question: id, text, salt: takes_salt ? randomHex() : null } });

/** Such a question needs no person. It is how the page adds its salt to a game with no bets. @param {PlayerApp} app */
export function answerIfAutomatic(app) {
	const question = app.state.latest?.question;
	if (question?.is_automatic) sendAnswer(app, question, `${question.choices[0].answer}`).catch(() => {});
}

/** An object changes the fields that it names, or a list's places. Anything else replaces. @type {(old: any, patch: any) => any} */
function patched(old, patch) {
	if (!old || patch?.constructor !== Object) return patch;
	const copy = Array.isArray(old) ? [...old] : { ...old };
	for (const [key, change] of Object.entries(patch)) copy[key] = patched(old[key], change);
	return copy;
}

/** @param {PlayerApp} app @param {Message<"patch">} patch */
export function receivePatch(app, patch) {
	const [before, received] = [patch.arrival ? null : app.state.latest, Date.now()];
	/** @type {Message<"patch">} */
	const view = patched(before, Object.assign({ headline: null, shown_for_ms: 0 }, patch));
	app.set({ latest: view });
	if (view.question?.id !== before?.question?.id) answerIfAutomatic(app);
	// No one is kept from a new table by the last sight of an old one.
	if (view.arrival) skipAhead(app);
	inTurn(app, () => show(app, view, received), view.shown_for_ms);
}

/** @param {PlayerApp} app @param {Step} view @param {number} received */
function show(app, view, received) {
	const isNew = app.state.table?.view.code !== view.code;
	const before = app.state.table && !isNew ? app.state.table : arrive(app, view, received);
	// After a dropped link, the story is summed up again from before the drop.
	const news = view.story.filter(([event]) => isNew || !view.arrival || event > before.told);
	for (const [, text, kind] of news) note(app, text, kind);
	const told = Math.max(before.told, ...news.map(([event]) => event));
	const hasPlace = !view.watching || view.seats.some((seat) => seat?.id === app.state.welcome?.you.id);
	// The ending comes next, and until then the last result is a better picture than empty seats.
	if (before.played && !hasPlace && !view.arrival) return changeTable(app, { told });
	const { draft } = before;
	const table = {
		...before,
		view,
		received,
		told,
		seatedAt: view.you === before.view.you ? before.seatedAt : received,
		played: !view.watching || (before.played && !view.arrival),
		headline: view.headline ?? view.story.at(-1)?.[1] ?? before.headline,
		throws: before.throws + Number(view.drew),
		feats: view.moment?.event === before.view.moment?.event ? before.feats : [],
		// The link may have dropped with an answer on its way, and then the same question is still open.
		draft:
			view.question?.id !== before.view.question?.id
				? {}
				: view.arrival
					? { ...draft, isSent: false, mistake: "" }
					: draft,
	};
	const isAsked = !!openQuestion({ ...app.state, table });
	if (isAsked && before.hasWaited) alertPlayer(app.state);
	app.set({ table: { ...table, hasWaited: !isAsked && (before.hasWaited || view.kept_waiting) }, linked: null });
	greet(app, view, isNew ? null : before.view.moment);
}

/** Clears away what belonged to the way here. @param {PlayerApp} app @param {Step} view @param {number} received @returns {Table} */
function arrive(app, view, received) {
	app.run(leaveGreedy);
	app.set({
		sheet: null,
		// Someone who was brought here to watch may want their own result again afterwards.
		endings: view.code === app.state.watch.code ? app.state.endings : [],
		bubbles: [],
		invitations: app.state.invitations.filter(({ code }) => code !== view.code),
	});
	const nothingYet = {
		played: false,
		hasWaited: false,
		headline: "",
		throws: 0,
		feats: [],
		told: 0,
		hint: null,
		draft: {},
	};
	return { view, received, seatedAt: received, rules: view.rules, ...nothingYet };
}

/** The list of tables is from before this one. @param {PlayerApp} app */
export const closeTable = (app) => app.state.table && app.set({ table: null, tables: null, savingFault: "" });

/** Any key or touch ends being away. @param {PlayerApp} app */
export function endAbsence(app) {
	const view = app.state.table?.view;
	if (view?.seats[view.you ?? -1]?.presence === "away") app.request("here").catch(() => {});
}
