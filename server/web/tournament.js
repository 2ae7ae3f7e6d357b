/** @import { Offer, Tournament } from "./types.js" */
import { isPhone } from "./alert.js";
import { dropBanner, hasBanner, showBanner } from "./banners.js";
import { $, button, make, refill } from "./dom.js";
import { warn } from "./leaving.js";
import { tournamentGrid } from "./lists.js";
import { note } from "./log.js";
import { openSheet, refreshSheet, toast } from "./overlay.js";
import { request, session } from "./session.js";

/** As last fetched. @type {Tournament | null} */
let latest = null;
/** The last thing that the player was told, and how their tournament stood then. */
let news = { text: "", asOf: "" };

/** @param {string} text */
export async function tellOfTournament(text) {
	note(text, "notice");
	const tournament = await fetchTournament();
	news = { text, asOf: standing(tournament) };
	const isOpen = tournament?.offer?.action === "sign_up";
	if (session.view && isOpen) showSignUpBanner(tournament);
	else if (session.view) toast(text);
	show(tournament);
}

/** What news about a tournament could depend on. @param {Tournament | null} tournament */
const standing = (tournament) => JSON.stringify(tournament && [tournament.heading, tournament.places]);

async function fetchTournament() {
	const { reply, view } = await request("tournament");
	return reply.tournament ? view : null;
}

/** Keeps true whatever is shown of the tournament. At a table that is often nothing. */
export async function refreshTournament() {
	if (session.view && !hasBanner("tournament")) return;
	const before = latest?.heading;
	show(await fetchTournament());
	if (latest && latest.heading !== before && hasBanner("tournament")) showSignUpBanner(latest);
}

/** @param {Tournament | null} tournament */
function show(tournament) {
	latest = tournament;
	if (!session.view || tournament?.offer?.action !== "sign_up") dropBanner("tournament");
	const told = news.asOf === standing(tournament) && tournament?.offer?.action !== "sign_up" ? news.text : "";
	$("tournament").hidden = !tournament;
	refill($("tournament"), [tournament, told], () => (tournament ? summary(tournament, told) : []));
	refreshSheet();
}

/** @param {Tournament} tournament */
function showSignUpBanner({ heading, offer }) {
	showBanner("tournament", [make("p", "", `Tournament: ${heading}.`)], offer && entryButton(offer));
}

/** The lobby shows the leaders and the player's own place. @param {Tournament} tournament @param {string} told */
function summary({ heading, phase, offer, places }, told) {
	const title = make("div", "grow", make("h2", "", "Tournament"), make("p", "faint", heading));
	const top = make("div", "row", title, offer && entryButton(offer));
	const isIn = offer?.action === "withdraw";
	// Plain HTTP has no wake lock.
	const advice = isIn && isPhone && make("p", "faint", "Keep your screen on, or you may miss your game.");
	if (phase === "signing_up") {
		return [top, make("p", "", `${isIn ? "You are in. " : ""}Signed up: ${places.length}`), advice];
	}
	const shown = places.filter(({ is_own }, at) => at < (phase === "finished" ? 3 : 5) || is_own);
	const all = button("All places and tie-breaks", showTournament);
	return [top, told && make("p", "", told), advice, tournamentGrid(shown, false), all];
}

/** @param {Offer} offer */
function entryButton({ action, label, prominence }) {
	return button(label, action === "sign_up" ? signUp : withdraw, prominence === "main" ? "primary" : "");
}

export async function signUp() {
	await setEntry(true);
	if (session.view) toast("You are in the tournament.");
}

/** It is fetched afresh, since a round may have been paired since it was shown. */
export async function withdraw() {
	show(await fetchTournament());
	const cost = () => latest?.offer?.cost;
	if (cost()) warn("Withdraw from the tournament?", cost, "Withdraw anyway", () => setEntry(false));
	else await setEntry(false);
}

/** @param {boolean} entering */
async function setEntry(entering) {
	await request({ sign_up: entering });
	show(await fetchTournament());
}

export async function showTournament() {
	const { reply, view } = await request("tournament");
	if (!reply.tournament) return toast("No tournament is open.");
	openSheet(view.heading, make("p", "faint", view.note), tournamentGrid(view.places, true));
}
