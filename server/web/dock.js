// The open question and its buttons, where a thumb can reach them.

/** @import { Question, View } from "./types.js" */
import { $, button, field, fill, make, onSubmit, refill } from "./dom.js";
import { keyed } from "./keys.js";
import { Refusal } from "./link.js";
import { sheet } from "./overlay.js";
import { ask, randomHex, visit } from "./visit.js";

/** @type {Record<string, [label: string, keys: string]>} */
const ANSWERS = {
	hit: ["Hit", "yh"],
	stand: ["Stand", "ns"],
	roll: ["Roll", "r"],
	hold: ["Hold", "h"],
	yes: ["Yes", "y"],
	no: ["No", "n"],
	skip: ["Sit out", ""],
};

/** @type {Question | null} */
let open = null;
let answered = 0;
let deadline = 0;
let lastBet = "";

/** @param {Question} question @param {string} text */
export function send({ id, takes_salt }, text) {
	return ask({ answer: { question: id, text, salt: takes_salt ? randomHex() : null } });
}

/** @param {View | null} view @param {number} received When its clock was read. */
export function showDock(view, received = 0) {
	if (view?.arrival) [open, answered] = [null, 0];
	const question = view?.question?.kind === "ready" ? null : (view?.question ?? null);
	const isNew = question?.id !== open?.id || !view;
	open = question;
	deadline = question?.seconds_left ? received + 1000 * question.seconds_left : 0;
	// The keys are on the buttons. The scores that follow a question mark are on the felt.
	const words = question?.text.replace(/ \(\w\/\w\)$/, "");
	document.title = `${words ? "● Your turn · " : ""}${visit.welcome?.room}`;
	$("prompt").textContent = words?.replace(/\?.*/, "?") ?? (view && status(view));
	$("dock").classList.toggle("asking", !!question);
	$("wager").hidden = !question?.up_to;
	refill($("answers"), [question?.id, view?.can, view?.arrival && received], () => (view ? buttons(view) : []));
	enable();
	tick();
	if (!isNew) return;
	$("turn").textContent = words ? `Your turn. ${words}` : "";
	fill($("mistake"));
	fill($("hint"));
	if (question?.up_to) offerAmounts(question, question.up_to);
	const isBusy = sheet.open || document.activeElement === $("line");
	// On a phone, the keyboard would cover the table.
	if (question?.up_to && !isBusy && matchMedia("(hover: hover)").matches) {
		field("amount").focus();
		field("amount").select();
	}
}

/** @param {View} view */
function status({ stage, seats, you }) {
	const asked = seats.flatMap((place, seat) => (place?.asked && seat !== you ? [place.name] : []));
	if (stage === "waiting") return `Waiting for players: ${seats.filter(Boolean).length} of ${seats.length} seated`;
	if (seats[you ?? -1]?.presence === "away") return "You are away. Touch the screen or press a key to come back.";
	const waiting = asked.length ? `Waiting for ${asked.join(", ")}…` : "";
	if (!visit.played) return `You are watching. ${waiting}`;
	return waiting || (stage === "playing" ? "Press the table to skip ahead." : "");
}

/** @param {View} view */
function buttons({ can, code }) {
	const answers = open && !open.up_to ? open.answers : [];
	return [
		...answers.map((word, at) => {
			const [label, keys] = ANSWERS[word] ?? [word, ""];
			return keyed(
				keys,
				button(label, () => answer(word), at ? "big answer" : "big answer primary"),
			);
		}),
		can.start &&
			keyed(
				"s",
				button("Start now", () => ask("start"), "big primary"),
			),
		can.rebuy &&
			keyed(
				"b",
				button("Rebuy", () => ask("rebuy"), "big primary"),
			),
		can.sit &&
			keyed(
				"s",
				button("Sit down", () => ask({ join: code }), "big primary"),
			),
	];
}

/** @param {Question} question @param {number} most In cents. */
function offerAmounts({ kind, answers }, most) {
	const isBet = kind !== "starting_money";
	const put = (/** @type {number} */ dollars) => () => {
		field("amount").value = `${dollars}`;
	};
	const chips = (isBet ? [1, 5, 10, 25] : [20, 50, 100, 500]).filter((dollars) => dollars * 100 <= most);
	fill(
		$("chips"),
		...chips.map((dollars) => button(`$${dollars}`, put(dollars), "chip")),
		...answers.map((word) => button(ANSWERS[word]?.[0] ?? word, () => answer(word), "answer")),
	);
	$("stake").textContent = isBet ? "Bet" : "Bring";
	field("amount").value = isBet ? lastBet || `${Math.min(5, most / 100)}` : "100";
}

/** The server reads what was typed, with the same parser as a terminal. @param {string} text */
async function answer(text) {
	const question = open;
	if (!question || answered === question.id) return;
	answered = question.id;
	enable();
	// Someone who has answered has seen enough.
	visit.pacer.skip();
	try {
		await send(question, text);
		if (question.takes_salt && text !== "skip") lastBet = text;
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		answered = 0;
		enable();
		$("mistake").textContent = error.message;
	}
}

function enable() {
	for (const each of $("dock").querySelectorAll("#stake, .answer"))
		each.toggleAttribute("disabled", answered === open?.id);
}

function tick() {
	const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
	fill($("clock"), deadline > 0 && make("span", seconds <= 10 ? "error" : "faint", `${seconds} s`));
}

setInterval(tick, 500);
onSubmit($("wager"), () => answer(field("amount").value));
