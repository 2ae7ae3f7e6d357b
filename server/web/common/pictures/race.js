// A game that is a race: what the turn has to lose, and a lane for each side.

import { h } from "../dom.js";
/** @import { SeatView, Step } from "../../types.js" */
/** @import { SharedState } from "../app.js" */
import { avatar } from "./avatar.js";
import { pot } from "./die.js";
import { moodOf } from "./moods.js";

/** Just after a turn, it is what was held or lost. @param {Step} view */
export function turnTotal({ seats, risk, moment }) {
	const atRisk = seats.find((seat) => seat?.turn_total)?.turn_total;
	if (atRisk) return pot(atRisk, "at risk", risk);
	const fate = moment?.kind === "wipeout" ? "lost" : "held";
	return pot(moment?.points ?? 0, fate, fate);
}

/** The runner goes ahead by what the turn could add, and a 1 sends it back. @param {SharedState} state @param {SeatView} seat @param {Step} view */
export function lane(state, seat, view) {
	const [score, turn] = [seat.score ?? 0, seat.turn_total ?? 0];
	const share = (/** @type {number} */ points) => Math.min(1, points / (view.target ?? 1));
	return [
		h("div.score", h("b", { key: score }, `${score}`), turn > 0 && h("small", ` + ${turn}`)),
		h(
			"div.track",
			{ style: { "--held": share(score), "--reached": share(score + turn) } },
			h("i.reached"),
			h("i.held"),
			h("span.runner", avatar(state, seat.id, moodOf(seat, view))),
		),
	];
}
