/** @import { SeatView, Step } from "../../types.js" */
import { h } from "../../common/dom.js";
import { hand } from "../pieces/cards.js";

const VERDICTS = { win: "won", tie: "tied", loss: "lost" };

/** @param {SeatView | null} seat @param {Step} view @param {boolean} isOwn */
export function seat(seat, { stage, progress, target }, isOwn) {
	if (!seat) return h("li.seat.free", "Free seat");
	const isWaiting = stage === "waiting";
	// In a match a settled hand is still there while the next bet is open, and must not pass for that.
	const isOld = !!(seat.verdict && progress);
	const verdict = !isOld && !isWaiting && seat.verdict;
	const tag = seat.absence || (verdict && VERDICTS[verdict]) || (isOwn && "you") || (seat.is_bot && "bot");
	return h(
		"li.seat",
		{ class: [seat.verdict, isOwn && "you", stage === "playing" && (seat.active || seat.asked) && "active"] },
		h("div.who", h("bdi", seat.name), tag && h("span.tag", { class: [!seat.absence && verdict] }, tag)),
		!isWaiting && (target ? race(seat, target) : holdings(seat, isOld)),
	);
}

/** @param {SeatView} seat @param {boolean} isOld */
const holdings = ({ hand: cards, faced, place, purse, stake, note, need }, isOld) => [
	cards && hand(cards),
	faced && h("small.faced", faced),
	h(
		"div.row.purse",
		h("span", place && h("b.place", place), purse),
		stake && !isOld ? h("span.bet", stake) : h("small", note?.text),
	),
	need && h("small.need", need),
];

/** @param {SeatView} seat @param {number} target */
function race({ score, turn_total }, target) {
	const bar = (/** @type {number | null} */ points) =>
		h("i", { style: { "--part": `${(100 * (points ?? 0)) / target}%` } });
	return [
		h("div.score", `${score ?? 0}`, !!turn_total && h("small", ` + ${turn_total}`)),
		h("div.track", bar(score), bar(turn_total)),
	];
}
