/** @import { Queued, SeatView, View } from "./types.js" */
import { $, fill, make, refill } from "./dom.js";
import { PICTURES } from "./pictures.js";
import { Cards, money } from "./pieces.js";
import { podium } from "./podium.js";
import { tableLink } from "./share.js";

const VERDICTS = { win: "won", tie: "tied", loss: "lost" };

/** One table's picture. Its parts stay in place from view to view, so that they can move. */
export class Felt {
	#centre;
	#seats;

	/** @param {View} view */
	constructor(view) {
		$("felt").classList.toggle("tournament", view.is_in_a_tournament);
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
		refill($("centre"), [waiting, view.podium], () => {
			if (view.podium) return [podium(view.podium)];
			return waiting ? [tableLink(view.code)] : this.#centre.parts;
		});
		$("seats").hidden = !!view.podium;
		fill($("standing"), [view.progress, view.standing].filter(Boolean).join(" "));
		refill($("queue"), view.queue ?? [], () => queue(view.queue ?? []));
		this.#centre.show(view);
		$("felt").classList.toggle("crowded", view.seats.filter(Boolean).length > 2);
		for (const [at, seat] of this.#seats.entries()) seat.show(view.seats[at], view, at === view.you);
		if (view.story.length) fill($("caption"), !(waiting && view.arrival) && caption(view));
		fill($("explanation"), waiting ? view.how_it_starts : !view.podium && view.explanation);
	}
}

/** What has just happened, or else how things stand. @param {View} view */
function caption({ arrival, story, events, caption, podium, progress }) {
	// In a match the round, the lead, the places and what each needs all have a place of their own.
	const isNewRound = events.some((event) => event.play?.match === "next_round");
	if (podium || progress) return !arrival && !isNewRound && story[0].text;
	const news = arrival ? "" : story.map((line) => line.text).join(" ");
	return arrival || story.at(-1)?.kind === "heading" ? (caption?.text ?? news) : news;
}

/** The dock gives the player's own place, so the back of a long queue is only counted. @param {Queued[]} all */
function queue(all) {
	const front = all.slice(0, 3).map((it) => make("li", it.is_own ? "you" : "", make("bdi", "", it.name)));
	return [...front, all.length > front.length && make("li", "rest", `and ${all.length - front.length} more`)];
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
	#need = make("small", "need");
	element = make("li");

	/** @param {SeatView | null} seat @param {View} view @param {boolean} isYou */
	show(seat, { target, stage, progress }, isYou) {
		this.element.className = `seat ${seat ? (seat.verdict ?? "") : "free"}`;
		refill(this.element, [!seat, stage === "waiting", !seat?.hand], () => {
			if (!seat) return ["Free seat"];
			if (stage === "waiting") return [this.#top];
			const holdings = seat.score === undefined ? [this.#purse, this.#need] : [this.#score, !!target && this.#track];
			return [this.#top, seat.hand && this.#cards.element, ...holdings];
		});
		if (!seat) return;
		const { name, absence, is_bot, verdict, hand, bet, note, place, need, score = 0, turn_total = 0 } = seat;
		this.element.classList.toggle("you", isYou);
		this.element.classList.toggle("active", stage === "playing" && (seat.active || seat.asked));
		// In a match a settled hand is still there while the next bet is open, and must not pass for that.
		const isInWords = verdict && progress;
		const tag = absence || (verdict && !isInWords && VERDICTS[verdict]) || (isYou && "you") || (is_bot && "bot");
		fill(this.#top, make("bdi", "", name), make("span", `tag ${(!absence && !isInWords && verdict) || ""}`, tag));
		if (hand) this.#cards.show(hand);
		const stake =
			bet && !isInWords ? make("span", "bet", money(bet)) : make("small", "", note?.text.replace(".00", ""));
		fill(this.#purse, make("span", "", place && make("b", "place", place), purse(seat)), stake);
		fill(this.#need, need);
		fill(this.#score, `${score}`, turn_total > 0 && make("small", "", ` + ${turn_total}`));
		for (const [at, points] of [score, turn_total].entries()) {
			this.#bars[at].style.setProperty("--part", `${(100 * points) / (target ?? 1)}%`);
		}
	}
}
