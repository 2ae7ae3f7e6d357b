// The latest tournament: its panel in the lobby, and signing up for it.

/** @import { Offer, TournamentView } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { button } from "../../common/controls.js";
import { wordsNow } from "../../common/countdown.js";
import { h } from "../../common/dom.js";
import { tournamentGrid } from "../../common/lists.js";
import { closeSheet, openSheet, toast } from "../../common/overlay.js";
import { podium } from "../../common/pictures/podium.js";
import { warning } from "../leaving/leaving.js";
import { alertPlayer, IS_PHONE } from "../news/alert.js";
import { refreshReport, showTournament, showTournaments } from "./results.js";

/** The server sends its entrants every change. Anyone else has to ask. @param {PlayerApp} app */
export async function refreshTournament(app) {
	const { reply, view } = await app.request({ tournament_report: { number: null } });
	if (reply.tournament_report) followTournament(app, view, Date.now());
	else app.set({ tournament: null });
}

/** @param {PlayerApp} app @param {TournamentView} view @param {number} received When its countdown was read. */
export function followTournament(app, view, received) {
	const [before, { sentence }] = [app.state.tournament, view];
	// A screen reader is told of news, and not of each second.
	const isNews = sentence?.before !== before?.view.sentence?.before;
	const news = isNews ? (sentence ? wordsNow(sentence) : "") : (before?.news ?? "");
	const wasSeenInPlay = view.phase === "playing" || (view.places.length > 0 && !!before?.wasSeenInPlay);
	app.set({ tournament: { view, received, news, wasSeenInPlay } });
	if (view.call && !before?.view.call) {
		alertPlayer(app.state);
		document.getElementById("line")?.blur();
		document.getElementById("stage")?.scrollIntoView({ block: "nearest" });
	}
	// At a table, this is the last that the player would hear of it.
	if (app.state.table && before?.view.is_following && !view.is_following && sentence) toast(app, sentence.before);
	refreshReport(app, view.number).catch(() => {});
}

/** The lobby shows the leaders and the player's own place. @param {State} state @param {TournamentView} tournament */
export function tournamentPanel(
	state,
	{ number, heading, phase, sentence, is_following, offer, entrants, places, podium: steps },
) {
	const shown = places.filter(({ is_own }, at) => is_own || (at < 5 && !steps.length));
	return h(
		"section#tournament.panel",
		h("div.row", h("h2", "Tournament"), offer && entryButton(offer)),
		h("p.faint", heading),
		sentence && !is_following && h("p", sentence.before),
		phase === "signing_up" && h("p", `Signed up: ${entrants}`),
		// Plain HTTP has no wake lock.
		offer?.action === "withdraw" && IS_PHONE && h("p.faint", "Keep your screen on, or you may miss your game."),
		steps.length > 0 && podium(state, steps),
		shown.length > 0 && tournamentGrid(state, shown, ["Points"]),
		places.length > 0 && button("All places and tie-breaks", (app) => showTournament(app, null)),
		number > 1 && button("All tournaments", (app) => showTournaments(app)),
	);
}

/** @param {Offer} offer */
export const entryButton = ({ action, label, prominence, keys }) =>
	button(label, action === "sign_up" ? signUp : withdraw, { class: [prominence === "main" && "primary"], keys });

/** @param {PlayerApp} app */
export const signUp = (app) => setEntry(app, true);

/** It is fetched afresh, since a round may have been paired a moment ago. @param {PlayerApp} app */
export async function withdraw(app) {
	await refreshTournament(app);
	if (withdrawal(app.state)) openSheet(app, withdrawal);
	else await setEntry(app, false);
}

/** @param {State} state */
function withdrawal({ tournament }) {
	const cost = tournament?.view.offer?.cost;
	/** @param {PlayerApp} app */
	const goOn = (app) => {
		closeSheet(app);
		return setEntry(app, false);
	};
	return !!cost && warning({ question: "Withdraw from the tournament?", cost, go_on: "Withdraw anyway" }, goOn);
}

/** Someone who has withdrawn is not asked to sign up again at their table. @param {PlayerApp} app @param {boolean} entering */
async function setEntry(app, entering) {
	await app.request({ sign_up: entering });
	app.set({ declined: app.state.tournament?.view.number ?? 0 });
	await refreshTournament(app);
	if (entering || !app.state.table?.played) return;
	closeSheet(app);
	toast(app, "This game goes on. You will not be paired again until you say so.");
}
