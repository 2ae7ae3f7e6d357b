/** @import { Message, Notice, View, Welcome } from "./types.js" */
import { sendAnswer } from "./dock.js";
import { $ } from "./dom.js";
import { Refusal } from "./link.js";
import { chat, note } from "./log.js";
import { sitOrWatch } from "./offers.js";
import { sheet, showError, toast } from "./overlay.js";
import { showProfile } from "./profile.js";
import { showStandings } from "./reports.js";
import { showSignIn, signedIn, startSignIn } from "./sign-in.js";
import { closeTable, offerTable, showTable } from "./table.js";
import "./chat.js";
import { request, session } from "./session.js";
import { tellOfTournament } from "./tournament.js";

const { pacer } = session;
let readied = "";

/** @param {Message} message */
function receive(message) {
	if (message.type === "welcome") welcome(message);
	else if (message.type === "table") follow(message);
	else if (message.type === "notice") notice(message);
	else if (message.type === "departed") {
		acknowledge(message.code);
		pacer.add(() => closeTable(message.result), 0);
	} else if (message.type === "refused" || message.type === "goodbye") {
		pacer.skip();
		sheet.close();
		showSignIn(message);
	}
}

/** @param {Welcome} message */
async function welcome(message) {
	const { you, room, seat, missed } = message;
	pacer.skip();
	const linked = location.pathname.match(/^\/t\/(.+)/)?.[1].toUpperCase();
	const [watching, wasSeated] = [location.hash === "#watch", session.played];
	if (session.welcome?.you.id !== you.id) note(`Welcome to ${room}, ${you.name}.`);
	[session.welcome, readied] = [message, ""];
	$("room").textContent = room;
	signedIn(you.name);
	if (seat) {
		// The table's first view comes before any reply, and would clear the offer.
		if (linked && linked !== seat && !watching && !wasSeated) {
			await request("ping");
			pacer.add(() => offerTable(`Your link is to table ${linked}, but you have a seat here.`, linked), 0);
		}
		return;
	}
	history.replaceState(null, "", "/");
	closeTable(missed ? [`While you were away from table ${missed.table}:`, ...missed.lines.slice(-6)] : []);
	if (missed) acknowledge(missed.table);
	if (linked && watching) await request({ watch: linked });
	else if (linked && linked !== missed?.table && !wasSeated) await sitOrWatch(linked);
}

/** Tells the server that the end of a table has been seen. @param {string} code */
const acknowledge = (code) => request({ leave: code }).catch(() => {});

/** @param {View} view */
function follow(view) {
	const { question, code } = view;
	// This needs no person. It is how the page adds its salt to a game with no bets.
	if (question?.is_automatic && readied !== `${code}${question.id}`) {
		readied = `${code}${question.id}`;
		sendAnswer(question, question.choices[0].answer).catch(() => {});
	}
	const received = performance.now();
	pacer.add(() => showTable(view, received), timeToTakeIn(view));
}

/** In milliseconds. @param {View} view */
function timeToTakeIn({ arrival, story, events, drew, dice, seats }) {
	if (arrival || !story.length) return 0;
	if (events.some((event) => event.round_ended)) return 1500;
	if (drew) return dice.length > 1 ? 900 : 650;
	return seats.some((seat) => seat?.verdict) ? 600 : 250;
}

/** @param {Notice} message */
function notice({ notice: { chat: said, invitation, renamed, tournament }, text }) {
	if (said) return chat(said.from, said.text);
	// It waits its turn, or it would give away a roll that is still in the air.
	if (tournament) return pacer.add(() => tellOfTournament(tournament), 0);
	if (renamed && session.welcome) {
		session.welcome.you.name = renamed;
		signedIn(renamed);
	}
	note(text, "notice");
	if (invitation) offerTable(text, invitation.code);
	else toast(text);
}

/** Any key or touch ends being away. */
function endAbsence() {
	const { view } = session;
	if (view?.seats[view.you ?? -1]?.presence === "away") request("here").catch(() => {});
}

addEventListener("unhandledrejection", (event) => {
	if (!(event.reason instanceof Refusal)) return;
	event.preventDefault();
	showError(event.reason.message);
});
addEventListener("pointerdown", endAbsence);
addEventListener("keydown", endAbsence);
$("felt").onclick = () => pacer.skip();
$("me").onclick = showProfile;
$("standings").onclick = () => showStandings();
session.link.onmessage = receive;
startSignIn();
