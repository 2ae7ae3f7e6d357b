// Starting Greedy Pig, and running it.

/** @import { NumberField, Overview } from "../types.js" */
/** @import { HostApp } from "./state.js" */
import { boxOf, button, checkbox, paragraphs } from "../common/controls.js";
import { h } from "../common/dom.js";
import { controlButton, give, numberBox } from "./orders.js";
import { downloadChoices } from "./results.js";
import { hasATournament, isFree } from "./under-way.js";

/** @param {Overview} overview @param {NumberField} rounds */
export function greedyPanel(overview, rounds) {
	const { greedy } = overview;
	const controls = greedy?.controls.map((it) => controlButton(it, it.label === "Next" ? "primary" : ""));
	const afterwards = greedy?.is_over && [
		button("Download", (app) => downloadChoices(app, greedy.game)),
		button("Clear the board", (app) => give(app, { greedy: "end" })),
	];
	return h(
		"section#greedy.panel",
		{ "aria-label": "Greedy Pig" },
		h("h2", "Greedy Pig"),
		// The lines change with each roll, and must not move the buttons.
		h("div.actions", controls, afterwards),
		greedy ? h("div", paragraphs(greedy.lines)) : h("p.faint", "The whole class on one die, and then what it teaches."),
		hasATournament(overview) && h("p", "It can start when the tournament is over."),
		isFree(overview) &&
			h(
				"form#new-greedy",
				{ onsubmit: start },
				numberBox(rounds),
				checkbox("I press for each roll", { name: "paced" }),
				h("button", { class: [!greedy && "primary"] }, "Start Greedy Pig"),
			),
	);
}

/** @param {HostApp} app @param {Event} submission */
function start(app, submission) {
	const [rounds, is_paced] = [boxOf(submission, "rounds").valueAsNumber, boxOf(submission, "paced").checked];
	return give(app, { greedy: { start: { rounds, is_paced, plays: false } } });
}
