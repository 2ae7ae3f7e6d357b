// The picture of a table.

import { h } from "../../common/dom.js";
/** @import { Queued, Step } from "../../types.js" */
/** @import { State } from "../state.js" */
/** @import { Table } from "./steps.js" */
import { named } from "../../common/pictures/avatar.js";
import { confetti, podium } from "../../common/pictures/podium.js";
import { PICTURES } from "../pieces/pictures.js";
import { banner, hero, ribbons } from "./moments.js";
import { skipAhead } from "./pacing.js";
import { seat } from "./seat.js";
import { tableLink } from "./share.js";

/** The dock gives the player's own place, so the back of a long queue is only counted. */
const QUEUED_IN_SIGHT = 3;

/** @param {State} state @param {Table} table */
export function felt(state, { view, headline, throws, feats }) {
	const { seats, progress, standing, moment } = view;
	const hasPodium = view.podium.length > 0;
	const classes = [
		view.game_kind,
		view.is_in_a_tournament && "tournament",
		seats.length === 1 && "solo",
		seats.length > 2 && "crowded",
		moment?.is_own && `own-${moment.kind}`,
		moment?.is_final && "final",
	];
	// Two dice need explaining even under a result, since the same sum can win or lose.
	const explanation = view.how_it_starts ?? (!hasPodium && (!moment || view.dice.length === 2) && view.explanation);
	return h(
		"div#felt.felt",
		{ class: classes, style: { "--seats": seats.length }, onclick: skipAhead },
		view.rehearsal && h("small#rehearsal", "Rehearsal"),
		(progress || standing) && h("p#standing", [progress, standing].filter(Boolean).join(" ")),
		h("div#centre", centre(state, view, throws)),
		h(
			"div#words",
			moment ? banner(moment) : h("p#caption", { "aria-hidden": "true" }, headline),
			explanation && h("small#explanation", explanation),
			ribbons(feats),
		),
		!hasPodium &&
			h(
				"ol#seats",
				seats.map((it, at) => seat(state, it, view, at === view.you)),
			),
		view.queue.length > 0 && queue(state, view),
		moment?.is_final && moment.kind === "win" && confetti(moment.event),
	);
}

/** @param {State} state @param {Step} view @param {number} throws */
function centre(state, view, throws) {
	if (view.podium.length > 0) return podium(state, view.podium);
	if (view.stage === "waiting") return tableLink(state, view.code);
	return view.moment?.is_final ? hero(state, view, view.moment) : PICTURES[view.game_kind].centre(view, throws);
}

/** @param {State} state @param {Step} view */
function queue(state, { queue }) {
	const person = (/** @type {Queued} */ it) =>
		h("li", { class: [it.is_own && "you"] }, named(state, it), it.absence && h("i", ` (${it.absence})`));
	const rest = queue.length - QUEUED_IN_SIGHT;
	const front = queue.slice(0, QUEUED_IN_SIGHT).map(person);
	return h("ol#queue", { "aria-label": "Queue" }, front, rest > 0 && h("li.rest", `and ${rest} more`));
}
