// How the tournament stands for the player, above the lobby, the table and any sheet.

/** @import { Tournament } from "./types.js" */
import { alertPlayer } from "./alert.js";
import { wordsNow } from "./countdown.js";
import { $, button, make, refill } from "./dom.js";
import { keyed } from "./keys.js";
import { leave } from "./leaving.js";
import { sheet } from "./overlay.js";
import { session } from "./session.js";

const BARS = [$("entry"), $("sheet-entry")];
let received = 0;

/** @param {Tournament | null} tournament @param {number} when When its countdown was read. */
export function showEntry(tournament, when) {
	const [call, wasCalled] = [tournament?.call, session.tournament?.call];
	[session.tournament, received] = [tournament, when];
	for (const bar of BARS) {
		bar.classList.toggle("called", !!call);
		refill(bar, call, () => [make("p"), call && keyed(call.keys, button(call.label, go))]);
	}
	tick();
	// A screen reader is told of news, and not of each second.
	const sentence = tournament?.sentence;
	refill($("entry-news"), sentence?.before, () => [sentence && wordsNow(sentence, when)]);
	if (call && !wasCalled) {
		alertPlayer();
		$("line").blur();
		$("entry").scrollIntoView({ block: "nearest" });
	}
}

function tick() {
	const { tournament, view } = session;
	const sentence = (tournament?.is_following || view?.is_in_a_tournament) && tournament?.sentence;
	const words = sentence ? wordsNow(sentence, received) : "";
	for (const bar of BARS) {
		// Setting it again would count as a change, after which its button takes no press at first.
		if (bar.hidden !== !words) bar.hidden = !words;
		if (bar.firstElementChild) refill(bar.firstElementChild, words, () => [words]);
	}
}

function go() {
	sheet.close();
	return leave({ question: "Leave this table for your tournament game?", confirm: "Go anyway" });
}

setInterval(tick, 250);
