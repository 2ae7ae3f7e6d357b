// The picture of a table.

/** @import { Queued, Step } from "../../types.js" */
/** @import { State } from "../state.js" */
/** @import { Table } from "./steps.js" */
import { h } from "../../common/dom.js";
import { podium } from "../../common/podium.js";
import { PICTURES } from "../pieces/pictures.js";
import { skipAhead } from "./pacing.js";
import { seat } from "./seat.js";
import { tableLink } from "./share.js";

/** The dock gives the player's own place, so the back of a long queue is only counted. */
const QUEUED_IN_SIGHT = 3;

/** @param {State} state @param {Table} table */
export function felt(state, { view, headline, throws }) {
	const { seats, progress, standing, stage } = view;
	const [hasPodium, isWaiting] = [view.podium.length > 0, stage === "waiting"];
	const classes = [view.is_in_a_tournament && "tournament", seats.filter(Boolean).length > 2 && "crowded"];
	return h(
		"div#felt.felt",
		{ class: classes, style: { "--seats": seats.length }, onclick: skipAhead },
		view.rehearsal && h("small#rehearsal", "Rehearsal"),
		(progress || standing) && h("p#standing", [progress, standing].filter(Boolean).join(" ")),
		h(
			"div#centre",
			hasPodium && podium(view.podium),
			isWaiting && tableLink(state, view.code),
			!hasPodium && !isWaiting && PICTURES[view.game_kind].centre(view, throws),
		),
		h("p#caption", { "aria-hidden": "true" }, headline),
		h("small#explanation", view.how_it_starts ?? (!hasPodium && view.explanation)),
		!hasPodium &&
			h(
				"ol#seats",
				seats.map((it, at) => seat(it, view, at === view.you)),
			),
		view.queue.length > 0 && queue(view),
	);
}

/** @param {Step} view */
function queue({ queue }) {
	const person = (/** @type {Queued} */ { name, is_own, absence }) =>
		h("li", { class: [is_own && "you"] }, h("bdi", name), absence && h("i", ` (${absence})`));
	const rest = queue.length - QUEUED_IN_SIGHT;
	const front = queue.slice(0, QUEUED_IN_SIGHT).map(person);
	return h("ol#queue", { "aria-label": "Queue" }, front, rest > 0 && h("li.rest", `and ${rest} more`));
}
