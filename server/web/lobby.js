/** @import { Game, ListingView, Offer, Replied, Visitor } from "./types.js" */
import { $, button, field, make, onSubmit, refill } from "./dom.js";
import { keyed } from "./keys.js";
import { Refusal } from "./link.js";
import { tableWords } from "./lists.js";
import { showForm } from "./new-table.js";
import { offerButton, sitOrWatch } from "./offers.js";
import { PICTURES } from "./pictures.js";
import { request, session } from "./session.js";
import { refreshTournament } from "./tournament.js";

const REFRESH_MS = 2000;
/** More than anyone scrolls through. A code still reaches any table. */
const MOST_LISTED = 200;

export function showLobby() {
	[$("lobby").hidden, $("table").hidden] = [false, true];
	const games = session.welcome?.games ?? [];
	refill($("games"), games, () => games.map(tile));
	refresh();
}

/** @param {Game} game */
function tile(game) {
	const art = Object.assign(make("span", "art", ...PICTURES[game.kind].art()), { ariaHidden: "true" });
	const tile = keyed(
		game.key,
		button(art, () => showForm(game), "felt"),
	);
	tile.append(make("span", "", make("b", "", game.name, tile.lastChild), game.summary));
	return tile;
}

async function refresh() {
	if (!session.link.isUp || document.hidden || session.view) return;
	try {
		if (!session.tournament?.is_following) await refreshTournament();
		const tables = await allPages("tables", (last) => ({ before: last?.reply.tables.items.at(-1)?.id }));
		showTables(tables.flatMap(({ view }) => view.listings));
		const people = await allPages("who", (last) => ({ after: last?.reply.who.items.at(-1)?.player.id }));
		showPeople(people.flatMap(({ reply }) => reply.who.items));
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
	}
}

/** @param {"tables" | "who"} list @param {(last?: Replied) => object} cursor Where the next page begins. */
async function allPages(list, cursor) {
	/** @type {Replied[]} */
	const pages = [];
	for (let count = 0, more = true; more && count < MOST_LISTED; ) {
		const page = await request({ [list]: cursor(pages.at(-1)) });
		pages.push(page);
		count += page.reply[list].items.length;
		more = page.reply[list].more;
	}
	return pages;
}

/**
 * A row keeps its buttons until they would do something else, since a new one takes no press at first.
 * @param {ListingView[]} tables
 */
function showTables(tables) {
	const list = $("tables");
	while (list.children.length > tables.length) list.lastChild?.remove();
	for (const [at, table] of tables.entries()) {
		const row = list.children[at] ?? list.appendChild(make("li", "", make("div", "grow"), make("div", "actions")));
		refill(row.children[0], table, () => tableWords(table));
		refill(row.children[1], table.offers, () => table.offers.map(listedOffer).reverse());
	}
	$("no-tables").hidden = tables.length > 0;
}

/** A key could not tell one table's button from another's. @param {Offer} offer */
const listedOffer = (offer) => offerButton({ ...offer, keys: "" }, offer.prominence === "main" ? "primary" : "");

/** @param {Visitor[]} people */
function showPeople(people) {
	$("head-count").textContent = `Here: ${people.length}${people.length < MOST_LISTED ? "" : "+"}`;
	const chip = (/** @type {Visitor} */ { player, is_host, table }) =>
		make("li", "", make("bdi", "", player.name), " ", make("small", "code", table ?? (is_host && "host")));
	refill($("people"), people, () => people.map(chip));
}

onSubmit($("by-code"), async () => {
	await sitOrWatch(field("code").value);
	field("code").value = "";
});
setInterval(refresh, REFRESH_MS);
