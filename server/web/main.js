/** @import { Message, Notice, View, Welcome } from "./types.js" */
import { send } from "./dock.js";
import { $ } from "./dom.js";
import { admitted, arrive, showDoor } from "./door.js";
import { Refusal } from "./link.js";
import { goTo } from "./lobby.js";
import { chat, note } from "./log.js";
import { complain, sheet, toast } from "./overlay.js";
import { showProfile } from "./profile.js";
import { showStandings } from "./reports.js";
import { closeTable, offerTable, showTable } from "./table.js";
import "./talk.js";
import { tellOfTournament } from "./tournament.js";
import { ask, visit } from "./visit.js";

const { pacer } = visit;
let readied = "";

/** @param {Message} message */
function hear(message) {
	if (message.type === "welcome") welcome(message);
	else if (message.type === "table") follow(message);
	else if (message.type === "notice") notice(message);
	else if (message.type === "departed") {
		acknowledge(message.code);
		pacer.add(() => closeTable(), 0);
	} else if (message.type === "refused" || message.type === "goodbye") {
		pacer.skip();
		sheet.close();
		showDoor(message);
	}
}

/** @param {Welcome} message */
async function welcome(message) {
	const { you, room, seat, missed } = message;
	pacer.skip();
	const linked = location.pathname.match(/^\/t\/(.+)/)?.[1].toUpperCase();
	const [watching, wasSeated] = [location.hash === "#watch", visit.played];
	if (visit.welcome?.you.id !== you.id) note(`Welcome to ${room}, ${you.name}.`);
	[visit.welcome, readied] = [message, ""];
	$("room").textContent = room;
	admitted(you.name);
	if (seat) {
		// The table's first view comes before any reply, and would clear the offer.
		if (linked && linked !== seat && !watching && !wasSeated) {
			await ask("ping");
			pacer.add(() => offerTable(`Your link is to table ${linked}, but you have a seat here.`, linked), 0);
		}
		return;
	}
	history.replaceState(null, "", "/");
	closeTable(missed ? [`While you were away from table ${missed.table}:`, ...missed.lines.slice(-6)] : []);
	if (missed) acknowledge(missed.table);
	if (linked && watching) await ask({ watch: linked });
	else if (linked && linked !== missed?.table && !wasSeated) await goTo(linked);
}

/** Tells the server that the end of a table has been seen. @param {string} code */
const acknowledge = (code) => ask({ leave: code }).catch(() => {});

/** @param {View} view */
function follow(view) {
	const { question, code } = view;
	// This needs no person. It is how the page adds its salt to a game with no bets.
	if (question?.kind === "ready" && readied !== `${code}${question.id}`) {
		readied = `${code}${question.id}`;
		send(question, "ready").catch(() => {});
	}
	const received = performance.now();
	pacer.add(() => showTable(view, received), timeToTakeIn(view));
}

/** In milliseconds. @param {View} view */
function timeToTakeIn({ arrival, lines, events, drew, dice, seats }) {
	if (arrival || !lines.length) return 0;
	if (events.some((event) => event.round_ended)) return 1500;
	if (drew) return dice.length > 1 ? 900 : 650;
	return seats.some((place) => place?.verdict) ? 600 : 250;
}

/** @param {Notice} message */
function notice({ notice: { chat: said, invitation, renamed, tournament }, text }) {
	if (said) return chat(said.from, said.text);
	// It waits its turn, or it would give away a roll that is still in the air.
	if (tournament) return pacer.add(() => tellOfTournament(tournament), 0);
	if (renamed && visit.welcome) {
		visit.welcome.you.name = renamed;
		admitted(renamed);
	}
	note(text, "notice");
	if (invitation) offerTable(text, invitation.code);
	else toast(text);
}

/** Any key or touch ends being away. */
function showSignsOfLife() {
	const { view } = visit;
	if (view?.seats[view.you ?? -1]?.presence === "away") ask("here").catch(() => {});
}

addEventListener("unhandledrejection", (event) => {
	if (!(event.reason instanceof Refusal)) return;
	event.preventDefault();
	complain(event.reason.message);
});
addEventListener("pointerdown", showSignsOfLife);
addEventListener("keydown", showSignsOfLife);
$("felt").onclick = () => pacer.skip();
$("me").onclick = showProfile;
$("standings").onclick = () => showStandings();
visit.link.onmessage = hear;
arrive();
