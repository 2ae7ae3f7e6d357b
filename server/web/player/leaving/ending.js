// How a table has ended for the player, and what to do next.

import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
/** @import { Mood } from "../../common/pictures/avatar.js" */
/** @import { Child } from "../../common/dom.js" */
/** @import { Message } from "../../common/link.js" */
/** @import { ExplainedReview, Offer, Parting, Phrase } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { avatar } from "../../common/pictures/avatar.js";
import { note } from "../news/log.js";
import { openReview } from "../review/review.js";
import { ribbons } from "../table/moments.js";
import { offerButton, together } from "../table/offers.js";
import { inTurn } from "../table/pacing.js";
import { closeTable } from "../table/steps.js";

/**
 * @typedef {object} Ending
 * @property {string} code
 * @property {Phrase} [summary]
 * @property {string[]} [feats]
 * @property {string} [heading] In place of a summary, for what happened after the player had gone.
 * @property {string} [story]
 * @property {Offer | null} [again]
 * @property {Offer[]} [together]
 * @property {ExplainedReview} [review] Once the server is known to have one.
 */

/** @param {PlayerApp} app @param {Message<"departed">} message */
export function departed(app, { code, result, ending }) {
	acknowledge(app, code);
	inTurn(app, () => {
		const { feats } = app.state.table ?? {};
		closeTable(app);
		if (!ending && (!result.length || code === app.state.watch.code)) return;
		if (ending) note(app, ending.summary.text, "notice");
		// Until the round is over, the server's latest review could be of an earlier table.
		show(app, { code, feats, ...(ending ?? { story: result.join(" ") }) }, !!ending && !ending.awaits_result);
	});
}

/** Tells of what happened at a table after the player had gone. @param {PlayerApp} app @param {Parting} parting @param {boolean} wasOffline */
export async function showParting(app, { table: code, lines }, wasOffline) {
	// At a table that the player has gone back to, the same request would mean to leave. So any that is on its way goes first.
	while (!wasOffline && !app.link.isIdle) await app.request("ping").catch(() => {});
	if (wasOffline || app.state.table?.view.code !== code) acknowledge(app, code);
	inTurn(app, () => {
		const told = lines.slice(-6).join(" ");
		note(app, told, "notice");
		const words = wasOffline ? { heading: `While you were away from table ${code}:`, story: told } : { heading: told };
		const { again, together } = app.state.endings.find((it) => it.code === code) ?? {};
		show(app, { code, again, together, ...words }, !app.state.table);
	});
}

/** Tells the server that the end of a table has been seen. @param {PlayerApp} app @param {string} code */
const acknowledge = (app, code) => app.request({ leave: code }).catch(() => {});

/** @param {PlayerApp} app @param {Ending} ending @param {boolean} mayHaveReview */
async function show(app, ending, mayHaveReview) {
	app.set({ endings: [...app.state.endings.filter((it) => it.code !== ending.code), ending] });
	const answer = mayHaveReview && (await app.request("review").catch(() => null));
	if (!answer) return;
	const review = answer.reply.explained_review;
	app.set({ endings: app.state.endings.map((it) => (it === ending ? { ...it, review } : it)) });
}

/** @type {Partial<Record<string, Mood>>} */
const MOODS = { good: "happy", bad: "sad" };

/** @param {State} state @param {Ending} ending @returns {{words: Child, buttons: Child}} */
export const endingBanner = (state, { summary, feats = [], heading, story, again, together: games = [], review }) => ({
	words: [
		summary &&
			h(
				"h2.summary",
				{ class: summary.emphasis },
				avatar(state, state.welcome?.you.id ?? null, MOODS[summary.emphasis]),
				summary.text,
			),
		ribbons(feats),
		heading && h("b", heading),
		story && h("p", story),
	],
	buttons: [
		again ? offerButton(again, "primary") : together(games, "primary"),
		review && button("Review", (app) => openReview(app, review), { keys: "v" }),
	],
});
