/** @import { Message, View, Welcome } from "./types.js" */
import "./press-guard.js";
import "./chat.js";
import { dropAllBanners } from "./banners.js";
import { sendAnswer } from "./dock.js";
import { $ } from "./dom.js";
import { acknowledge, showEnding, showParting } from "./ending.js";
import { offerTable } from "./invitations.js";
import { clearLog, note } from "./log.js";
import { showNotice } from "./notices.js";
import { sitOrWatch } from "./offers.js";
import { sheet } from "./overlay.js";
import { showProfile } from "./profile.js";
import { showStandings } from "./reports.js";
import { request, session } from "./session.js";
import { showSignIn, signedIn, startSignIn } from "./sign-in.js";
import { closeTable, showTable, tellStory } from "./table.js";
import { followTournament } from "./tournament.js";

const { pacer } = session;
let readied = "";
/** As of the latest view, which the screen may not have reached. */
let hadSeat = false;
let hadPodium = false;

/** @param {Message} message */
function receive(message) {
	if (message.type === "welcome") welcome(message);
	else if (message.type === "table") follow(message);
	else if (message.type === "notice") showNotice(message);
	else if (message.type === "tournament") {
		// It waits its turn, or it would give away a roll that is still in the air.
		const received = Date.now();
		pacer.add(() => followTournament(message.view, received), 0);
	} else if (message.type === "departed") {
		acknowledge(message.code);
		pacer.add(closeTable, 0);
		pacer.add(() => showEnding(message), 0);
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
	if (session.welcome?.you.id !== you.id) {
		dropAllBanners();
		followTournament(null, 0);
		clearLog();
		note(`Welcome to ${room}, ${you.name}.`);
	}
	[session.welcome, readied] = [message, ""];
	$("room").textContent = room;
	signedIn(you.name);
	if (seat) {
		if (linked && linked !== seat && !watching && !wasSeated) offerTable(`Your link is to table ${linked}.`, linked);
		return;
	}
	closeTable();
	if (missed) {
		acknowledge(missed.table);
		showParting(missed, true);
	}
	if (linked && watching) await request({ watch: linked });
	else if (linked && linked !== missed?.table && !wasSeated) await sitOrWatch(linked);
}

/** @param {View} view */
function follow(view) {
	const { question, code } = view;
	// This needs no person. It is how the page adds its salt to a game with no bets.
	if (question?.is_automatic && readied !== `${code}${question.id}`) {
		readied = `${code}${question.id}`;
		sendAnswer(question, question.choices[0].answer).catch(() => {});
	}
	const hasPlace = !view.watching || view.seats.some((seat) => seat?.id === session.welcome?.you.id);
	hadSeat = hasPlace || (hadSeat && !view.arrival);
	const received = Date.now();
	// The last hands of a match are seen before its podium takes their place.
	if (view.podium && !hadPodium && !view.arrival) pacer.add(() => {}, 1500);
	hadPodium = !!view.podium;
	// The ending comes next, and until then the last result is a better picture than empty seats.
	if (hadSeat && !hasPlace) pacer.add(() => tellStory(view), 0);
	else pacer.add(() => showTable(view, received), timeToTakeIn(view));
}

/** In milliseconds. @param {View} view */
function timeToTakeIn({ arrival, story, events, drew, dice, seats, podium }) {
	if (arrival || !story.length) return 0;
	// When no one has money left the table closes, and this is the last sight of the cards.
	const isLast = !podium && seats.every((seat) => !seat || seat.bank === 0);
	if (events.some((event) => event.round_ended)) return isLast ? 4500 : 1500;
	if (drew) return dice.length > 1 ? 900 : 650;
	return seats.some((seat) => seat?.verdict) ? 600 : 250;
}

/** Any key or touch ends being away. */
function endAbsence() {
	const { view } = session;
	if (view?.seats[view.you ?? -1]?.presence === "away") request("here").catch(() => {});
}

addEventListener("pointerdown", endAbsence);
addEventListener("keydown", endAbsence);
$("felt").onclick = () => pacer.skip();
$("me").onclick = showProfile;
$("standings").onclick = () => showStandings();
session.link.onmessage = receive;
startSignIn();
