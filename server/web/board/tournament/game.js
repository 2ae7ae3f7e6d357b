// One game on the projector, as it is being played.

import { h } from "../../common/dom.js";
/** @import { Cheer, LiveGame, SeatView, Step } from "../../types.js" */
/** @import { State } from "../main.js" */
import { avatar } from "../../common/pictures/avatar.js";
import { die } from "../../common/pictures/die.js";
import { moodOf } from "../../common/pictures/moods.js";
import { lane } from "../../common/pictures/race.js";
import { ICONS } from "../../common/pictures/reaction-icons.js";
import { fittedName } from "../panels.js";

/** @param {State} state @param {LiveGame} game */
export function liveGame(state, { table, cheers }) {
	const { code, moment, progress, dealer } = table;
	const seats = table.seats.filter((seat) => seat !== null);
	const atRisk = seats.find((seat) => seat.turn_total)?.turn_total;
	// The next turn's first roll follows a 1 at once, while the 1 is still the news.
	const face = moment?.kind === "wipeout" ? 1 : table.dice[0];
	const sides = seats.map((seat) => (table.target ? racer : bettor)(state, seat, table));
	return h(
		"li.game",
		{ key: code, class: [table.game_kind, moment?.is_final && "won", moment?.kind] },
		h(
			"p.news",
			h("b.grow", { key: moment?.event }, moment?.title ?? (atRisk ? `${atRisk} at risk` : progress)),
			!!dealer?.total && !table.dealer_note && !moment?.is_final && h("small", `Dealer: ${dealer.total}`),
			cheers.map(cheer),
		),
		table.target !== null && h("div.dice", die(face, table.position)),
		h("ul.sides", sides),
	);
}

/** @param {State} state @param {SeatView} seat @param {Step} table */
const racer = (state, seat, table) =>
	h("li", { class: [seat.active && "active"] }, fittedName(seat.name), lane(state, seat, table));

/** @param {State} state @param {SeatView} seat @param {Step} table */
const bettor = (state, seat, table) =>
	h(
		"li",
		avatar(state, seat.id, moodOf(seat, table)),
		fittedName(seat.name),
		h("small.hand", seat.note?.text ?? hand(seat)),
		h("b.purse", { key: seat.purse ?? "" }, seat.purse),
	);

/** @param {SeatView} seat */
const hand = ({ stake, hand }) => stake && `bets ${stake}${hand?.cards.length ? `, has ${hand.total}` : ""}`;

/** @param {Cheer} cheer */
const cheer = ({ from, reaction }) => h("span.cheer", { key: `${from} ${reaction}` }, ICONS[reaction]);
