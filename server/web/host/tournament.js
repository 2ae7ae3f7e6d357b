// Opening a tournament, and following it.

/** @import { NumberField, Overview, TournamentForm } from "./types.js" */
import { wordsNow } from "../countdown.js";
import { $, field, fill, input, make, onSubmit, refill } from "../dom.js";
import { tournamentGrid } from "../lists.js";
import { controlButton, give } from "./orders.js";

/** @param {TournamentForm[]} forms */
export function offerTournaments(forms) {
	const chosen = () => forms.find(({ label }) => label === field("tournament-game").value) ?? forms[0];
	const showFields = () => fill($("tournament-fields"), ...chosen().fields.map(numberLabel));
	fill($("tournament-game"), ...forms.map(({ label }) => make("option", "", label)));
	$("tournament-game").onchange = showFields;
	showFields();
	onSubmit($("new-tournament"), () => {
		const numbers = [...$("tournament-fields").querySelectorAll("input")].map((it) => [it.name, it.valueAsNumber]);
		return give({ [chosen().order]: Object.fromEntries(numbers) });
	});
}

/** @param {NumberField} number */
const numberLabel = ({ name, label, usual, most }) =>
	make(
		"label",
		"",
		label,
		input(name, { type: "number", required: true, min: "1", max: `${most}`, value: `${usual}` }),
	);

/** @param {Overview} overview */
export function showTournament({ tournament, tournament_controls: controls }) {
	const isSigningUp = tournament?.phase === "signing_up";
	$("new-tournament").hidden = !!tournament && tournament.phase !== "finished";
	refill($("tournament-controls"), controls, () =>
		controls.map((control, at) => controlButton(control, isSigningUp && at < controls.length - 1 ? "primary" : "")),
	);
	refill($("tournament-news"), tournament, () => {
		if (!tournament) return [];
		const { heading, entrants, places, columns, wait, phase } = tournament;
		return [
			make("b", "", heading),
			isSigningUp && make("p", "", `Signed up: ${entrants}.${entrants < 2 ? " It takes two to start." : ""}`),
			wait.headline && make("p", "", wordsNow(wait.headline, Date.now())),
			phase === "playing" && places.some((it) => it.shown_rank) && tournamentGrid(places, columns.slice(0, 1)),
		];
	});
}
