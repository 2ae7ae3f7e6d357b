// The look on a player's face.

/** @import { MomentKind, SeatView, Step } from "../../types.js" */
/** @import { Mood } from "./avatar.js" */

/** @type {Record<MomentKind, Mood>} */
export const MOODS = {
	hold: "calm",
	lead: "happy",
	wipeout: "dazed",
	all_in: "tense",
	twenty_one: "happy",
	bust: "dazed",
	streak: "happy",
	win: "happy",
	tie: "calm",
	loss: "sad",
};

/** @param {SeatView} seat @param {Step} view @returns {Mood} */
export function moodOf({ moment, active }, { risk }) {
	if (active && (risk === "high" || risk === "extreme")) return "tense";
	return moment ? MOODS[moment] : "calm";
}
