/** @import { Offer, Tournament } from "./types.js" */
import { $, button, make, refill } from "./dom.js";
import { tournamentGrid } from "./lists.js";
import { note } from "./log.js";
import { banner, openSheet, toast } from "./overlay.js";
import { request, session } from "./session.js";

const news = make("p");

/** @param {string} text */
export async function tellOfTournament(text) {
	note(text, "notice");
	const tournament = await refreshTournament();
	// Someone who could sign up gets a button, in place of a sentence that says what to type.
	const offer = tournament?.offer?.action === "sign_up" && tournament.offer;
	news.textContent = offer ? "" : text;
	if (!session.view) return;
	if (!offer) return toast(text);
	const enter = () => signUp(true).then(() => banner(["You are in. You will be seated when it begins."]));
	banner([`Tournament: ${tournament.heading}.`], button(offer.label, enter, "primary"));
}

/** The lobby shows the leaders and the player's own place. */
export async function refreshTournament() {
	const { reply, view } = await request("tournament");
	const tournament = reply.tournament && view;
	$("tournament").hidden = !tournament;
	refill($("tournament"), tournament, () => (tournament ? summary(tournament) : []));
	return tournament;
}

/** @param {Tournament} tournament */
function summary({ heading, phase, offer, places }) {
	const title = make("div", "grow", make("h2", "", "Tournament"), make("p", "faint", heading));
	const top = make("div", "row", title, offer && entryButton(offer));
	const isIn = offer?.action === "withdraw";
	if (phase === "signing_up") return [top, make("p", "", `${isIn ? "You are in. " : ""}Signed up: ${places.length}`)];
	const shown = places.filter(({ is_own }, at) => at < (phase === "finished" ? 3 : 5) || is_own);
	return [top, news, tournamentGrid(shown, false), button("All places and tie-breaks", showTournament)];
}

/** @param {Offer} offer */
function entryButton({ action, label, prominence }) {
	return button(label, () => signUp(action === "sign_up"), prominence === "main" ? "primary" : "");
}

/** @param {boolean} entering */
export async function signUp(entering) {
	await request({ sign_up: entering });
	await refreshTournament();
}

export async function showTournament() {
	const { reply, view } = await request("tournament");
	if (!reply.tournament) return toast("No tournament is open.");
	openSheet(view.heading, make("p", "faint", view.note), tournamentGrid(view.places, true));
}
