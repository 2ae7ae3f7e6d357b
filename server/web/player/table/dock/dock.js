// The open question and its buttons, where a thumb can reach them.

/** @import { PlayerApp, State } from "../../state.js" */
/** @import { Table } from "../steps.js" */
import { h } from "../../../common/dom.js";
import { codeLine } from "../../arriving/rejoin-code.js";
import { IS_PHONE } from "../../news/alert.js";
import { offerButton, together } from "../offers.js";
import { openQuestion } from "../steps.js";
import { choiceButton } from "./answer.js";
import { hint } from "./hint.js";
import { clock } from "./turn.js";
import { wager } from "./wager.js";

/** @param {State} state @param {Table} table */
export function dock(state, table) {
	const [{ view, draft }, question] = [table, openQuestion(state)];
	const news = view.eager ?? view.outcome;
	const outcome = news && h("b#outcome", { class: news.emphasis }, news.text);
	const seconds = (state.now - table.seatedAt) / 1000;
	const offers = view.offers.filter((it) => it.prominence === "main" && it.after_seconds <= seconds);
	const choices = question && !question.amount ? question.choices : [];
	return h(
		"div#dock.panel",
		{ class: [question && "asking", draft.isSent && "sent"], mounted: watchWhetherInSight },
		h("div.row", h("p.grow", outcome, " ", h("span#prompt", question?.title ?? status(state, table))), clock(state)),
		// Plain HTTP has no wake lock.
		IS_PHONE && view.kept_waiting && h("small#stay-awake.faint", "Keep your screen on, or you may miss your turn."),
		h("div#hint", { role: "status" }, hint(table)),
		h("p#mistake.error", { role: "alert" }, draft.mistake),
		question?.amount && wager(question, question.amount, draft),
		h(
			"div#answers",
			{ "data-about": `${question?.id} ${offers.length}` },
			choices.map((choice, at) => choiceButton(choice, at ? "big" : "big primary")),
			offers.map((offer) => offerButton(offer, "big primary")),
		),
		together(view.together),
		codeLine(state),
	);
}

/** @param {State} state @param {Table} table */
function status({ held, pause }, { view, played }) {
	if (pause) return "The room is paused.";
	if (!played) return [view.watching, view.status].filter(Boolean).join(" ");
	return view.status ?? (held && "Press the table to skip ahead.");
}

/** @param {PlayerApp} app @param {HTMLElement} dock */
export function watchWhetherInSight(app, dock) {
	const threshold = 0.9;
	/** @type {IntersectionObserverCallback} */
	const follow = (changes, observer) => {
		if (dock.isConnected) app.set({ isDockInSight: (changes.at(-1)?.intersectionRatio ?? 0) > threshold });
		else observer.disconnect();
	};
	new IntersectionObserver(follow, { threshold }).observe(dock);
}
