/** @import { Place, View } from "./types.js" */
import { $, fill, make, refill } from "./dom.js";
import { Cards, Die, describe, qr } from "./pieces.js";
import { visit } from "./visit.js";

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const VERDICTS = { win: "won", tie: "tied", loss: "lost" };

/** @param {number} cents */
const money = (cents) => DOLLARS.format(cents / 100).replace(/\.00$/, "");

/** One table's picture. Its parts stay in place from view to view, so that they can move. */
export class Felt {
	#dealer = new Cards();
	#dice;
	#seats;

	/** @param {View} view */
	constructor({ game, seats, rehearsal }) {
		$("rehearsal").hidden = !rehearsal;
		this.#dice = game.craps ? [new Die(), new Die()] : game.pig ? [new Die()] : [];
		this.#seats = seats.map(() => new Seat());
		fill($("seats"), ...this.#seats.map((seat) => seat.element));
		refill($("centre"), null, () => []);
	}

	/** @param {View} view */
	show(view) {
		const waiting = view.stage === "waiting";
		refill($("centre"), waiting, () => (waiting ? invitation(view.code) : this.#centre(view)));
		if (view.dealer) this.#dealer.show(view.dealer);
		for (const [at, die] of this.#dice.entries()) die.show(view.dice[at], view.drew);
		for (const [at, seat] of this.#seats.entries()) seat.show(view.seats[at], view, at === view.you);
		const points = document.querySelector(".points");
		if (points) describe(points, view.point ? `The point is ${view.point}` : "No point yet");
		for (const spot of points?.children ?? []) spot.classList.toggle("on", spot.textContent === `${view.point}`);
		if (view.lines.length)
			$("caption").textContent = view.arrival ? "" : view.lines.join(" ").replace(/^-- | --$/g, "");
	}

	/** @param {View} view */
	#centre({ game }) {
		if (game.twentyone) return [make("h3", "", "Dealer"), this.#dealer.element];
		const dice = make("div", "dice", ...this.#dice.map((die) => die.element));
		if (game.pig) return [make("h3", "", `First to ${game.pig.target}`), dice];
		const spots = [4, 5, 6, 8, 9, 10].map((point) => make("span", "", `${point}`));
		return [make("h3", "", "Point"), make("div", "points", ...spots), dice];
	}
}

/** @param {string} code */
export function invitation(code) {
	return [qr(`/t/${code}`), make("b", "", `${visit.welcome?.link}/t/${code}`)];
}

class Seat {
	#top = make("div", "row");
	#cards = new Cards();
	#score = make("div", "score");
	#bars = [make("i"), make("i")];
	#track = make("div", "track", ...this.#bars);
	#purse = make("div", "row purse");
	element = make("li");

	/** @param {Place | null} place @param {View} view @param {boolean} isYou */
	show(place, { game, stage }, isYou) {
		this.element.className = `seat ${place ? (place.verdict ?? "") : "free"}`;
		refill(this.element, [!place, stage === "waiting"], () => {
			if (!place) return ["Free seat"];
			if (stage === "waiting") return [this.#top];
			return [this.#top, place.hand && this.#cards.element, ...(game.pig ? [this.#score, this.#track] : [this.#purse])];
		});
		if (!place) return;
		const { name, presence, verdict, hand, bank, net = 0, bet, score = 0, turn_total = 0 } = place;
		this.element.classList.toggle("you", isYou);
		this.element.classList.toggle("active", stage === "playing" && (place.active || place.asked));
		const absence = presence !== "here" && presence !== "computer" && presence;
		const tag = absence || (verdict && VERDICTS[verdict]) || (isYou && "you") || (name.endsWith(" [bot]") && "bot");
		fill(this.#top, make("bdi", "", name), make("span", `tag ${(!absence && verdict) || ""}`, tag));
		if (hand) this.#cards.show(hand);
		const purse = bank === undefined ? `Net ${net > 0 ? "+" : ""}${money(net)}` : money(bank);
		fill(this.#purse, make("span", "", purse), !!bet && make("span", "bet", money(bet)));
		fill(this.#score, `${score}`, turn_total > 0 && make("small", "", ` + ${turn_total}`));
		for (const [at, points] of [score, turn_total].entries()) {
			this.#bars[at].style.setProperty("--part", `${(100 * points) / (game.pig?.target ?? 1)}%`);
		}
	}
}
