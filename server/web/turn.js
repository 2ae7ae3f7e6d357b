// That it is the player's turn, and for how long, wherever on the page they are looking.

/** @import { Question } from "./types.js" */
import { alertPlayer } from "./alert.js";
import { secondsUntil } from "./countdown.js";
import { $, fill, make } from "./dom.js";
import { sheet } from "./overlay.js";
import { session } from "./session.js";

const LAST_SECONDS = 10;

/** @type {Question | null} */
let open = null;
let deadline = 0;
let hasWaited = false;
let isDockInSight = true;

/**
 * @param {Question | null} question @param {number} received When its clock was read.
 * @param {boolean} isKeptWaiting
 */
export function showTurn(question, received, isKeptWaiting) {
	if (question && hasWaited) alertPlayer();
	hasWaited = !question && !!session.view && (hasWaited || isKeptWaiting);
	if (question?.id !== open?.id) fill($("turn"), question && `Your turn. ${question.in_full}`);
	open = question;
	deadline = question?.seconds_left ? received + 1000 * question.seconds_left : 0;
	document.title = `${question ? "● Your turn · " : ""}${session.welcome?.room}`;
	tick();
}

function tick() {
	const seconds = secondsUntil(deadline);
	const clock = deadline > 0 && `${seconds} s`;
	fill($("clock"), clock && make("span", seconds <= LAST_SECONDS ? "error" : "faint", clock));
	showBar($("sheet-turn"), !!open, clock);
	showBar($("page-turn"), !!open && !isDockInSight, clock);
}

/** @param {HTMLElement} bar @param {boolean} isNeeded @param {string | false} clock */
function showBar(bar, isNeeded, clock) {
	bar.hidden = !isNeeded;
	fill(bar, isNeeded && make("span", "", `Your turn: ${open?.title}`), isNeeded && make("span", "", clock));
}

function goToTheQuestion() {
	sheet.close();
	$("line").blur();
	$("dock").scrollIntoView({ block: "end" });
}

const observer = new IntersectionObserver(
	(entries) => {
		isDockInSight = (entries.at(-1)?.intersectionRatio ?? 0) > 0.9;
		tick();
	},
	{ threshold: 0.9 },
);
observer.observe($("dock"));
$("sheet-turn").onclick = $("page-turn").onclick = goToTheQuestion;
setInterval(tick, 500);
