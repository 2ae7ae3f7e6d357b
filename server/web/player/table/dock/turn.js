// That it is the player's turn, and for how long, wherever on the page they are looking.

/** @import { PlayerApp, State } from "../../state.js" */
import { button } from "../../../common/controls.js";
import { secondsLeft } from "../../../common/countdown.js";
import { h } from "../../../common/dom.js";
import { closeSheet } from "../../../common/overlay.js";
import { greedyQuestion } from "../../greedy/play.js";
import { openQuestion } from "../steps.js";

const LAST_SECONDS = 10;

/** What the player is asked, at a table or in Greedy Pig. @param {State} state */
export const turn = (state) => openQuestion(state) ?? greedyQuestion(state);

/** Nothing, unless a clock is running. @param {State} state */
function timeLeft(state) {
	const game = state.table ?? state.greedy;
	const seconds = state.table ? openQuestion(state)?.seconds_left : turn(state) && state.greedy?.view.seconds_left;
	return seconds && game ? secondsLeft(seconds, game.received, state.now) : null;
}

/** @param {State} state */
export function clock(state) {
	const seconds = timeLeft(state);
	return (
		seconds !== null &&
		h("span#clock", { role: "timer", class: seconds <= LAST_SECONDS ? "error" : "faint" }, `${seconds} s`)
	);
}

/** For when the dock is out of sight. @param {State} state @param {string} id */
export function turnBar(state, id) {
	const [question, seconds] = [turn(state), timeLeft(state)];
	const words = question && [
		h("span", `Your turn: ${question.title}`),
		" ",
		h("span", seconds !== null && `${seconds} s`),
	];
	return words && button(words, goToTheQuestion, { id, class: "turn-bar" });
}

/** For a screen reader, which reads each new question even if its words are the last one's. @param {State} state */
export function turnInWords(state) {
	const question = turn(state);
	return question && h("span", { key: `${question.id}` }, `Your turn. ${question.in_full}`);
}

/** @param {PlayerApp} app */
function goToTheQuestion(app) {
	closeSheet(app);
	document.getElementById("line")?.blur();
	document.getElementById("dock")?.scrollIntoView({ block: "end" });
}
