/** @import { SeatView, View } from "./types.js" */
import { $, fill, make, refill } from "./dom.js";
import { PICTURES } from "./pictures.js";
import { Cards, money } from "./pieces.js";
import { tableLink } from "./share.js";

const VERDICTS = { win: "won", tie: "tied", loss: "lost" };

/** One table's picture. Its parts stay in place from view to view, so that they can move. */
export class Felt {
	#centre;
	#seats;

	/** @param {View} view */
	constructor(view) {
		$("rehearsal").hidden = !view.rehearsal;
		this.#centre = PICTURES[view.game_kind].centre(view);
		this.#seats = view.seats.map(() => new Seat());
		$("felt").style.setProperty("--seats", `${view.seats.length}`);
		fill($("seats"), ...this.#seats.map((seat) => seat.element));
		refill($("centre"), null, () => []);
	}

	/** @param {View} view */
	show(view) {
		const waiting = view.stage === "waiting";
		refill($("centre"), waiting, () => (waiting ? [tableLink(view.code)] : this.#centre.parts));
		this.#centre.show(view);
		$("felt").classList.toggle("crowded", view.seats.filter(Boolean).length > 2);
		for (const [at, seat] of this.#seats.entries()) seat.show(view.seats[at], view, at === view.you);
		if (view.story.length) fill($("caption"), !(waiting && view.arrival) && caption(view));
		fill($("explanation"), waiting ? view.how_it_starts : view.explanation);
	}
}

/** What has just happened, or else how things stand. @param {View} view */
function caption({ arrival, story, caption }) {
	const news = arrival ? "" : story.map((line) => line.text).join(" ");
	return arrival || story.at(-1)?.kind === "heading" ? (caption?.text ?? news) : news;
}

/** Someone who has cashed out has neither figure. @param {SeatView} seat */
function purse({ bank, net }) {
	if (bank !== undefined) return money(bank);
	return net === undefined ? "" : `Net ${net > 0 ? "+" : ""}${money(net)}`;
}

class Seat {
	#top = make("div", "who");
	#cards = new Cards();
	#score = make("div", "score");
	#bars = [make("i"), make("i")];
	#track = make("div", "track", ...this.#bars);
	#purse = make("div", "row purse");
	element = make("li");

	/** @param {SeatView | null} seat @param {View} view @param {boolean} isYou */
	show(seat, { target, stage }, isYou) {
		this.element.className = `seat ${seat ? (seat.verdict ?? "") : "free"}`;
		refill(this.element, [!seat, stage === "waiting"], () => {
			if (!seat) return ["Free seat"];
			if (stage === "waiting") return [this.#top];
			const holdings = seat.score === undefined ? [this.#purse] : [this.#score, !!target && this.#track];
			return [this.#top, seat.hand && this.#cards.element, ...holdings];
		});
		if (!seat) return;
		const { name, absence, is_bot, verdict, hand, bet, note, score = 0, turn_total = 0 } = seat;
		this.element.classList.toggle("you", isYou);
		this.element.classList.toggle("active", stage === "playing" && (seat.active || seat.asked));
		const tag = absence || (verdict && VERDICTS[verdict]) || (isYou && "you") || (is_bot && "bot");
		fill(this.#top, make("bdi", "", name), make("span", `tag ${(!absence && verdict) || ""}`, tag));
		if (hand) this.#cards.show(hand);
		const stake = bet ? make("span", "bet", money(bet)) : make("small", "", note?.text);
		fill(this.#purse, make("span", "", purse(seat)), stake);
		fill(this.#score, `${score}`, turn_total > 0 && make("small", "", ` + ${turn_total}`));
		for (const [at, points] of [score, turn_total].entries()) {
			this.#bars[at].style.setProperty("--part", `${(100 * points) / (target ?? 1)}%`);
		}
	}
}
