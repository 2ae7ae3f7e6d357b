// Opening a tournament, and following it.

/** @import { Order, Overview, TournamentForm, TournamentView } from "../types.js" */
/** @import { HostApp, State } from "./state.js" */
import { boxOf, button, changedBox } from "../common/controls.js";
import { wordsNow } from "../common/countdown.js";
import { h } from "../common/dom.js";
import { tournamentGrid } from "../common/lists.js";
import { controlButton, give, numberBox } from "./orders.js";
import { hasAGreedy, isFree } from "./under-way.js";

/** @param {State} state @param {Overview} overview @param {TournamentForm[]} forms */
export function tournamentPanel(state, overview, forms) {
	const { tournament, tournament_controls: controls } = overview;
	const isSigningUp = tournament?.phase === "signing_up";
	const buttons = controls.map((control, at) =>
		controlButton(control, isSigningUp && at < controls.length - 1 ? "primary" : ""),
	);
	return h(
		"section#tournament.panel",
		{ "aria-label": "Tournament" },
		h("h2", "Tournament"),
		// The news changes by itself, and must not move the buttons.
		h("div.actions", buttons),
		!!tournament?.places.length && button("Every place", showPlaces),
		tournament && news(tournament),
		hasAGreedy(overview) && h("p", "One can open when Greedy Pig is over."),
		isFree(overview) && form(forms, forms.find(({ label }) => label === state.game) ?? forms[0]),
	);
}

/** @param {TournamentView} tournament */
const news = ({ heading, entrants, wait, phase }) => [
	h("b", heading),
	phase === "signing_up" && h("p", `Signed up: ${entrants}.${entrants < 2 ? " It takes two to start." : ""}`),
	wait.headline && h("p", wordsNow(wait.headline)),
];

/** @param {State} state @param {Overview} overview */
export const placesPanel = (state, { tournament }) =>
	!!tournament?.places.length &&
	h(
		"section#places.panel",
		{ "aria-label": "Places" },
		h("h2", `Places in tournament ${tournament.number}`),
		h("p.faint", tournament.note),
		tournamentGrid(state, tournament.places, tournament.columns),
	);

const showPlaces = () => document.getElementById("places")?.scrollIntoView();

/** @param {TournamentForm[]} forms @param {TournamentForm} chosen */
function form(forms, { label, order, fields }) {
	/** @param {HostApp} app @param {Event} submission */
	const onsubmit = (app, submission) => {
		const numbers = fields.map(({ name }) => [name, boxOf(submission, name).valueAsNumber]);
		return give(app, /** @type {Order} */ ({ [order]: Object.fromEntries(numbers) }));
	};
	const options = forms.map((it) => h("option", it.label));
	return h(
		"form#new-tournament",
		{ onsubmit },
		h("label", "Game", h("select", { value: label, onchange: chooseGame }, options)),
		fields.map(numberBox),
		h("button.primary", "Open sign-up"),
	);
}

/** @param {HostApp} app @param {Event} change */
const chooseGame = (app, change) => app.set({ game: changedBox(change).value });
