// The games, the tables and who is here.

import { boxOf, button, keyCap } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { Refusal } from "../../common/link.js";
import { tableWords } from "../../common/lists.js";
/** @import { FromBrowser, Game, ListingView, Offer, Visitor } from "../../types.js" */
/** @import { Answer, PlayerApp, State } from "../state.js" */
import { named } from "../../common/pictures/avatar.js";
import { greedyOnScreen } from "../greedy/play.js";
import { greedyPanel } from "../greedy/screen.js";
import { PICTURES } from "../pieces/pictures.js";
import { offerButton, sitOrWatch } from "../table/offers.js";
import { refreshTournament, tournamentPanel } from "../tournament/tournament.js";
import { ladderInvitation, refreshLadder } from "./ladder.js";
import { showForm } from "./new-table.js";

export const REFRESH_MS = 2000;
/** More than anyone scrolls through. A code still reaches any table. */
const MOST_LISTED = 200;

const CODE_BOX = {
	"aria-label": "Table code",
	placeholder: "Code",
	required: true,
	autocomplete: "off",
	autocapitalize: "characters",
};

/** @param {State} state */
export function lobby(state) {
	const { welcome, tournament, tables, people } = state;
	return h(
		"section#lobby",
		greedyPanel(state),
		tournament && tournamentPanel(state, tournament.view),
		h("h2", "Start a game"),
		h("div#games", welcome?.games.map(tile)),
		h(
			"div.row",
			h("h2", "Tables"),
			h("form.row", { onsubmit: joinByCode }, h("input#code", CODE_BOX), h("button", "Join")),
		),
		h(
			"ul#tables.panel.list",
			tables?.map((it, at) => listing(state, it, at)),
		),
		tables?.length === 0 && h("p.panel.faint", "No tables yet. Start a game, and the others can join you."),
		h("h2", people.length ? `Here: ${people.length}${people.length < MOST_LISTED ? "" : "+"}` : "Here"),
		h(
			"ul#people",
			people.map((it) => person(state, it)),
		),
		ladderInvitation(),
	);
}

/** @param {Game} game */
function tile(game) {
	const art = h("span.art", { "aria-hidden": "true" }, PICTURES[game.kind].art());
	const words = h("span", h("b", game.name, keyCap(game.key)), game.summary);
	return button([art, words], (app) => showForm(app, game), { class: "felt", "aria-keyshortcuts": game.key });
}

/** A row that has just moved under a finger takes no press. @param {State} state @param {ListingView} table @param {number} place */
const listing = (state, table, place) =>
	h(
		"li",
		{ key: table.code, "data-about": place },
		tableWords(state, table),
		h("div.actions", table.offers.map(listedOffer).reverse()),
	);

/** A key could not tell one table's button from another's. @param {Offer} offer */
const listedOffer = (offer) => offerButton({ ...offer, keys: "" }, offer.prominence === "main" ? "primary" : "");

/** @param {State} state @param {Visitor} visitor */
const person = (state, { player, is_host, table }) =>
	h("li", { key: player.id }, named(state, player), " ", h("small.code", table ?? (is_host && "host")));

/** @param {PlayerApp} app @param {Event} submission */
const joinByCode = (app, submission) => sitOrWatch(app, boxOf(submission, "code").value);

/** @param {State} state */
const isInTheLobby = (state) => !state.table && !greedyOnScreen(state);

/** @param {PlayerApp} app @param {State} before */
export function refreshOnEntering(app, before) {
	const hasEntered = before.welcome !== app.state.welcome || (!isInTheLobby(before) && isInTheLobby(app.state));
	if (hasEntered) refreshLobby(app);
}

/** @param {PlayerApp} app */
export async function refreshLobby(app) {
	if (!app.link.isUp || document.hidden || !isInTheLobby(app.state)) return;
	try {
		if (!app.state.tournament?.view.is_following) await refreshTournament(app);
		const tables = await allPages(app, "tables", (last) => ({
			tables: { before: last?.tables.items.at(-1)?.id ?? null },
		}));
		app.set({ tables: tables.flatMap(({ view }) => view.listings) });
		const people = await allPages(app, "who", (last) => ({
			who: { after: last?.who.items.at(-1)?.player.id ?? null },
		}));
		app.set({ people: people.flatMap(({ reply }) => reply.who.items) });
		await refreshLadder(app);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
	}
}

/** @param {PlayerApp} app @param {"tables" | "who"} list @param {(last?: Answer["reply"]) => FromBrowser} next */
async function allPages(app, list, next) {
	/** @type {Answer[]} */
	const pages = [];
	for (let count = 0, more = true; more && count < MOST_LISTED; ) {
		const page = await app.request(next(pages.at(-1)?.reply));
		pages.push(page);
		count += page.reply[list].items.length;
		more = page.reply[list].more;
	}
	return pages;
}
