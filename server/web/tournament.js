// The latest tournament: its panel in the lobby, and signing up for it.

/** @import { Offer, Tournament } from "./types.js" */
import { isPhone } from "./alert.js";
import { dropBanner, hasBanner, showBanner } from "./banners.js";
import { $, button, make, refill } from "./dom.js";
import { showEntry } from "./entry.js";
import { warn } from "./leaving.js";
import { tournamentGrid } from "./lists.js";
import { refreshSheet, toast } from "./overlay.js";
import { podium } from "./podium.js";
import { request, session } from "./session.js";
import { showTournament, showTournaments } from "./tournament-results.js";

/** The number of the last tournament that was offered at a table. */
let offered = 0;

/** The server sends its entrants every change. Anyone else has to ask. */
export async function refreshTournament() {
	const { reply, view } = await request({ tournament_report: {} });
	followTournament(reply.tournament_report ? view : null, Date.now());
}

/** @param {Tournament | null} tournament @param {number} received */
export function followTournament(tournament, received) {
	const before = session.tournament;
	showEntry(tournament, received);
	offerSignUp();
	// At a table, this is the last that the player would hear of it.
	const hasEnded = before?.is_following && !tournament?.is_following;
	if (session.view && hasEnded && tournament?.sentence) toast(tournament.sentence.before);
	$("tournament").hidden = !tournament;
	const shown = tournament && {
		...tournament,
		wait: null,
		sentence: tournament.is_following ? null : tournament.sentence,
	};
	refill($("tournament"), shown, () => (shown ? summary(shown) : []));
	refreshSheet();
}

/** The lobby's panel is out of sight at a table, so there each tournament is offered once, in a banner. */
export function offerSignUp() {
	const { view, tournament } = session;
	if (!view || tournament?.offer?.action !== "sign_up") return dropBanner("tournament");
	if (offered === tournament.number && !hasBanner("tournament")) return;
	offered = tournament.number;
	showBanner("tournament", [make("p", "", `Tournament: ${tournament.heading}.`)], entryButton(tournament.offer));
}

/** The lobby shows the leaders and the player's own place. @param {Omit<Tournament, "wait">} tournament */
function summary({ number, heading, phase, sentence, offer, entrants, places, podium: steps }) {
	const shown = places.filter(({ is_own }, at) => is_own || (at < 5 && !steps.length));
	return [
		make("div", "row", make("h2", "", "Tournament"), offer && entryButton(offer)),
		make("p", "faint", heading),
		sentence && make("p", "", sentence.before),
		phase === "signing_up" && make("p", "", `Signed up: ${entrants}`),
		// Plain HTTP has no wake lock.
		offer?.action === "withdraw" && isPhone && make("p", "faint", "Keep your screen on, or you may miss your game."),
		steps.length > 0 && podium(steps),
		shown.length > 0 && tournamentGrid(shown, ["Points"]),
		places.length > 0 && button("All places and tie-breaks", () => showTournament()),
		number > 1 && button("All tournaments", () => showTournaments()),
	];
}

/** @param {Offer} offer */
function entryButton({ action, label, prominence }) {
	return button(label, action === "sign_up" ? signUp : withdraw, prominence === "main" ? "primary" : "");
}

export const signUp = () => setEntry(true);

/** It is fetched afresh, since a round may have been paired a moment ago. */
export async function withdraw() {
	await refreshTournament();
	const cost = () => session.tournament?.offer?.cost;
	if (cost()) warn("Withdraw from the tournament?", cost, "Withdraw anyway", () => setEntry(false));
	else await setEntry(false);
}

/** @param {boolean} entering */
async function setEntry(entering) {
	await request({ sign_up: entering });
	await refreshTournament();
}
