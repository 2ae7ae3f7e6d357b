// The open question and its buttons, where a thumb can reach them.

/** @import { AmountEntry, Choice, Question, View } from "./types.js" */
import { $, button, field, fill, make, onSubmit, refill } from "./dom.js";
import { keyed } from "./keys.js";
import { Refusal } from "./link.js";
import { offerButton } from "./offers.js";
import { sheet } from "./overlay.js";
import { money } from "./pieces.js";
import { randomHex, request, session } from "./session.js";

/** @type {Question | null} */
let open = null;
let answered = 0;
let deadline = 0;
/** When the player came to the table or sat down at it. Some offers count from then. */
let since = { at: 0, seat: /** @type {number | null} */ (null) };

/** @param {Question} question @param {string} text */
export function sendAnswer({ id, takes_salt }, text) {
	return request({ answer: { question: id, text, salt: takes_salt ? randomHex() : null } });
}

/** @param {View | null} view @param {number} received When its clock was read. */
export function showDock(view, received = 0) {
	if (view?.arrival) [open, answered] = [null, 0];
	if (view && (view.arrival || view.you !== since.seat)) since = { at: received, seat: view.you };
	const question = view?.question?.is_automatic ? null : (view?.question ?? null);
	const isNew = question?.id !== open?.id || !view;
	open = question;
	deadline = question?.seconds_left ? received + 1000 * question.seconds_left : 0;
	document.title = `${question ? "● Your turn · " : ""}${session.welcome?.room}`;
	$("prompt").textContent = question?.title ?? (view && status(view));
	$("dock").classList.toggle("asking", !!question);
	$("wager").hidden = !question?.amount;
	tick();
	if (isNew && question?.amount) offerAmounts(question.amount, question.choices);
	enable();
	if (!isNew) return;
	$("turn").textContent = question ? `Your turn. ${question.in_full}` : "";
	fill($("mistake"));
	fill($("hint"));
}

/** @param {View} view */
function status({ status, watching, stage }) {
	if (!session.played) return [watching, status].filter(Boolean).join(" ");
	return status ?? (stage === "playing" ? "Press the table to skip ahead." : "");
}

function showButtons() {
	const seconds = (performance.now() - since.at) / 1000;
	const due = session.view?.offers.filter((it) => it.prominence === "main" && it.after_seconds <= seconds) ?? [];
	const choices = open && !open.amount ? open.choices : [];
	refill($("answers"), [open?.id, due, since], () => [
		...choices.map((choice, at) => choiceButton(choice, at ? "big" : "big primary")),
		...due.map((offer) => offerButton(offer, "big primary")),
	]);
}

/** @param {Choice} choice */
function choiceButton({ answer: word, label, keys }, classes = "") {
	return keyed(
		keys,
		button(label, () => answer(word), `answer ${classes}`),
	);
}

/** @param {AmountEntry} entry @param {Choice[]} choices */
function offerAmounts({ label, suggested, presets }, choices) {
	const put = (/** @type {number} */ cents) => {
		field("amount").value = (cents / 100).toFixed(cents % 100 ? 2 : 0);
	};
	const chips = presets.map((cents) => button(money(cents), () => put(cents), "chip"));
	fill($("chips"), ...chips, ...choices.map((choice) => choiceButton(choice)));
	$("stake").textContent = label;
	put(suggested);
	const isBusy = sheet.open || document.activeElement === $("line");
	// On a phone, the keyboard would cover the table.
	if (!isBusy && matchMedia("(hover: hover)").matches) {
		field("amount").focus();
		field("amount").select();
	}
}

/** The server reads what was typed, with the same parser as a terminal. @param {string} text */
async function answer(text) {
	const question = open;
	if (!question || answered === question.id) return;
	answered = question.id;
	enable();
	// Someone who has answered has seen enough.
	session.pacer.skip();
	try {
		await sendAnswer(question, text);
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
	showButtons();
	const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
	fill($("clock"), deadline > 0 && make("span", seconds <= 10 ? "error" : "faint", `${seconds} s`));
}

setInterval(tick, 500);
onSubmit($("wager"), () => answer(field("amount").value));
