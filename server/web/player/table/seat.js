/** @import { SeatView, Step } from "../../types.js" */
/** @import { State } from "../state.js" */

import { h } from "../../common/dom.js";
import { named } from "../../common/pictures/avatar.js";
import { moodOf } from "../../common/pictures/moods.js";
import { lane } from "../../common/pictures/race.js";
import { hand } from "../pieces/cards.js";

const VERDICTS = { win: "won", tie: "tied", loss: "lost" };
const CHIPS = [0, 1, 2].map((at) => h("i", { style: { "--at": at } }));

/** @param {State} state @param {SeatView | null} seat @param {Step} view @param {boolean} isOwn */
export function seat(state, seat, view, isOwn) {
	if (!seat) return h("li.seat.free", "Free seat");
	const { stage, progress, target } = view;
	const isWaiting = stage === "waiting";
	// In a match a settled hand is still there while the next bet is open, and must not pass for that.
	const isOld = !!(seat.verdict && progress);
	const isRacing = !!target && !isWaiting;
	const isActive = stage === "playing" && (seat.active || seat.asked);
	const who = isRacing ? h("bdi", seat.name) : named(state, seat, moodOf(seat, view));
	return h(
		"li.seat",
		{ class: [seat.moment, isOwn && "you", isActive && "active"] },
		h("div.who", who, tag(seat, !isOld && !isWaiting, isOwn)),
		isRacing ? lane(state, seat, view) : !isWaiting && holdings(seat, isOld),
	);
}

/** There is room for one, so it is the most telling. @param {SeatView} seat @param {boolean} showsVerdict @param {boolean} isOwn */
function tag({ absence, badge, verdict, hand, nickname, is_bot }, showsVerdict, isOwn) {
	if (absence) return h("span.tag", absence);
	if (badge) return h("span.tag", { class: badge.kind, key: badge.text }, badge.text);
	if (verdict && showsVerdict) return h("span.tag", { class: verdict }, hand?.bust ? "bust" : VERDICTS[verdict]);
	const role = nickname ?? (isOwn ? "you" : is_bot && "bot");
	return role && h("span.tag", role);
}

/** @param {SeatView} seat @param {boolean} isOld */
const holdings = ({ hand: cards, faced, place, purse, stake, note, need, verdict }, isOld) => [
	cards && hand(cards),
	faced && h("small.faced", faced),
	h(
		"div.row.purse",
		h("span", place && h("b.place", place), h("span.bank", { key: `${purse}` }, purse)),
		stake && !isOld ? h("span.bet", stake) : h("small", note?.text),
	),
	need && h("small.need", need),
	verdict && verdict !== "tie" && h("span.chips", { class: verdict }, CHIPS),
];
