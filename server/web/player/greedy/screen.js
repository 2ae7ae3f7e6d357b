// Greedy Pig on a player's own screen. It is laid out as a table is.

import { button, paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { dieAndPot } from "../../common/greedy.js";
import { closeSheet, openSheet } from "../../common/overlay.js";
/** @import { GreedyQuestion, GreedyView } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { named } from "../../common/pictures/avatar.js";
import { rolls } from "../../common/pictures/die.js";
import { MOODS } from "../../common/pictures/moods.js";
import { confetti, podium } from "../../common/pictures/podium.js";
import { warning } from "../leaving/leaving.js";
import { alertSwitches } from "../news/alert.js";
import { watchWhetherInSight } from "../table/dock/dock.js";
import { clock } from "../table/dock/turn.js";
import { banner } from "../table/moments.js";
import { bubbles, reactionButtons } from "../table/reactions.js";
import { chatButton } from "../table/table.js";
import { choose, greedyOnScreen, greedyQuestion, greedyToJoin, isOver, joinGreedy, leaveGreedy } from "./play.js";

/** @param {State} state */
export function greedyScreen(state) {
	const view = greedyOnScreen(state)?.view;
	if (!view) return null;
	const rules = paragraphs(state.welcome?.greedy_rules ?? []);
	const more = (/** @type {State} */ state) => ({ title: "Greedy Pig", body: [rules, alertSwitches(state)] });
	const tools = [
		chatButton(),
		button("More", (app) => openSheet(app, more), { keys: "m?" }),
		button("Leave", askToLeaveGreedy, { keys: "q" }),
	];
	return h(
		"section#table.greedy",
		{ key: "greedy" },
		h("div.row", h("h2#title", "Greedy Pig"), h("div#tools.row", tools)),
		reactionButtons(state),
		bubbles(state),
		felt(state, view, view.phase === "gathering" && h("div#rules", rules)),
		dock(state, view),
	);
}

/** @param {State} state @param {GreedyView} view @param {import("../../common/dom.js").Child} rules */
function felt(state, view, rules) {
	const { moment, step, score, place } = view;
	const [leaders, you] = [view.leaders.slice(0, 3), state.welcome?.you];
	const dice = [dieAndPot(view), rolls(view.dice, view.phase === "over")];
	return h(
		"div#felt.felt",
		{ class: [moment && `own-${moment.kind}`] },
		view.rehearsal && h("small#rehearsal", "Rehearsal"),
		!isOver(view) && h("p#standing", view.progress),
		h("div#centre", rules || (leaders.length > 0 ? podium(state, leaders) : dice)),
		h("div#words", moment ? banner({ ...moment, is_own: true, event: step }) : h("p#caption", view.caption)),
		you &&
			!isOver(view) &&
			h(
				"div#own",
				h("span.named.grow", named(state, you, moment ? MOODS[moment.kind] : "calm")),
				h("span", place),
				h("span.score", h("b", { key: score }, `${score}`)),
			),
		moment?.kind === "win" && confetti(step),
	);
}

/** @param {State} state @param {GreedyView} view */
function dock(state, view) {
	const question = greedyQuestion(state);
	const words = state.pause ? "The room is paused." : (question?.title ?? view.status);
	return h(
		"div#dock.panel",
		{ class: [question && "asking", state.greedy?.isSent && "sent"], mounted: watchWhetherInSight },
		h("div.row", h("p.grow", h("span#prompt", words)), clock(state)),
		view.verdict.length > 0 && h("div#verdict", paragraphs(view.verdict)),
		h(
			"div#answers",
			{ "data-about": `${view.step}` },
			question?.choices.map(choiceButton),
			isOver(view) && button("Back to the lobby", leaveGreedy, { class: "big" }),
		),
	);
}

/** Neither is the right answer, so neither stands out. @param {GreedyQuestion["choices"][0]} choice */
const choiceButton = ([choice, { label, keys }]) =>
	button(label, (app) => choose(app, choice), { keys, class: ["answer", choice] });

/** @param {PlayerApp} app */
export function askToLeaveGreedy(app) {
	const goOn = () => {
		closeSheet(app);
		return leaveGreedy(app);
	};
	const isUnderWay = (/** @type {State} */ { greedy }) => !!greedy && !isOver(greedy.view);
	if (!isUnderWay(app.state)) return goOn();
	const cost = "You keep your score, and miss the rolls until you join again.";
	// "Stay" is a move here.
	const content = warning({ question: "Leave Greedy Pig?", cost, go_on: "Leave" }, goOn, "Keep playing");
	openSheet(app, (/** @type {State} */ state) => isUnderWay(state) && content);
}

/** For someone in the lobby who has left it. @param {State} state */
export function greedyPanel(state) {
	const view = greedyToJoin(state)?.view;
	const words = view && h("div", h("h2", "Greedy Pig"), h("p.faint", view.progress));
	return words && h("section.panel.row", words, button("Join again", joinGreedy, { class: "primary" }));
}
