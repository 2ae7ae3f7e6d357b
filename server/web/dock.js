// The open question and its buttons, where a thumb can reach them.

/** @import { Choice, Question, View } from "./types.js" */
import { isPhone } from "./alert.js";
import { $, button, fill, onSubmit, refill } from "./dom.js";
import { dropStaleHint } from "./hint.js";
import { keyed } from "./keys.js";
import { Refusal } from "./link.js";
import { offerButton, together } from "./offers.js";
import { randomHex, request, session } from "./session.js";
import { showTurn } from "./turn.js";
import { chosenAmount, offerAmounts, suggest } from "./wager.js";

/** @type {Question | null} */
let open = null;
let answered = 0;
/** When the player came to the table or sat down at it. Some offers count from then. */
let since = { at: 0, seat: /** @type {number | null} */ (null) };

/** @param {Question} question @param {string} text */
export function sendAnswer({ id, takes_salt }, text) {
	return request({ answer: { question: id, text, salt: takes_salt ? randomHex() : null } });
}

/** @param {View | null} view @param {number} received When its clock was read. */
export function showDock(view, received = 0) {
	// The link may have dropped with an answer on its way, and then the same question is still open.
	if (view?.arrival) answered = 0;
	if (view && (view.arrival || view.you !== since.seat)) since = { at: received, seat: view.you };
	const question = view?.question?.is_automatic ? null : (view?.question ?? null);
	const isNew = question?.id !== open?.id;
	open = question;
	fill($("outcome"), view?.outcome?.text);
	$("outcome").className = view?.outcome?.emphasis ?? "";
	$("prompt").textContent = question?.title ?? (view && status(view));
	// Plain HTTP has no wake lock.
	$("stay-awake").hidden = !(isPhone && view?.kept_waiting);
	$("dock").classList.toggle("asking", !!question);
	$("wager").hidden = !question?.amount;
	if (isNew && question?.amount) offerAmounts(question.amount, question.choices.map(smallChoice));
	if (isNew || view?.arrival) fill($("mistake"));
	showButtons();
	refill($("together"), view?.together ?? [], () => [together(view?.together ?? [])]);
	enable();
	showTurn(question, received, !!view?.kept_waiting);
	dropStaleHint();
}

/** @param {View} view */
function status({ status, watching, stage }) {
	if (!session.played) return [watching, status].filter(Boolean).join(" ");
	return status ?? (stage === "playing" ? "Press the table to skip ahead." : "");
}

function showButtons() {
	const seconds = (Date.now() - since.at) / 1000;
	const due = session.view?.offers.filter((it) => it.prominence === "main" && it.after_seconds <= seconds) ?? [];
	const choices = open && !open.amount ? open.choices : [];
	refill($("answers"), [open?.id, due, since], () => [
		...choices.map((choice, at) => choiceButton(choice, at ? "big" : "big primary")),
		...due.map((offer) => offerButton(offer, "big primary")),
	]);
}

/** All in stands among the chips, so like them it only fills in the amount. @param {Choice} choice */
function smallChoice(choice) {
	if (choice.answer !== "all_in") return choiceButton(choice, "");
	return keyed(
		choice.keys,
		button(choice.label, () => suggest(open?.amount?.up_to ?? 0)),
	);
}

/** @param {Choice} choice @param {string} classes */
function choiceButton({ answer: word, label, keys }, classes) {
	return keyed(
		keys,
		button(label, () => answer(word), `answer ${classes}`),
	);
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

setInterval(showButtons, 500);
onSubmit($("wager"), () => answer(chosenAmount()));
$("wager").oninput = () => fill($("mistake"));
