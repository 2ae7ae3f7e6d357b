/** @import { Listing, Page, Replied, Visitor } from "./types.js" */
import { $, button, field, fill, make, onSubmit, refill } from "./dom.js";
import { keyed } from "./keys.js";
import { Refusal } from "./link.js";
import { tableRow } from "./lists.js";
import { GAMES, setUp } from "./setup.js";
import { refreshTournament } from "./tournament.js";
import { ask, visit } from "./visit.js";

const REFRESH_MS = 2000;
/** More than anyone scrolls through. A code still reaches any table. */
const MOST_LISTED = 200;

export function showLobby() {
	[$("lobby").hidden, $("table").hidden] = [false, true];
	refresh();
}

/** Sits down, or else watches. @param {string} code */
export async function goTo(code) {
	try {
		await ask({ join: code });
	} catch (error) {
		if (error instanceof Refusal && ["table_full", "seats_reserved"].includes(error.kind)) await ask({ watch: code });
		else throw error;
	}
}

async function refresh() {
	if (!visit.link.isUp || visit.view || document.hidden) return;
	try {
		await refreshTournament();
		showTables(
			await gather(
				(last) => ({ tables: { before: last?.id } }),
				({ reply }) => reply.tables,
			),
		);
		showPeople(
			await gather(
				(last) => ({ who: { after: last?.player.id } }),
				({ reply }) => reply.who,
			),
		);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
	}
}

/**
 * @template T
 * @param {(last?: T) => object} request @param {(answer: Replied) => Page<T>} pick
 */
async function gather(request, pick) {
	/** @type {T[]} */
	const all = [];
	for (let more = true; more && all.length < MOST_LISTED; ) {
		const page = pick(await ask(request(all.at(-1))));
		all.push(...page.items);
		more = page.more;
	}
	return all;
}

/** @param {Listing[]} tables */
function showTables(tables) {
	const row = (/** @type {Listing} */ table) => {
		const join = table.free_seats > 0 && button("Sit", () => goTo(table.code), "primary");
		return tableRow(
			table,
			button("Watch", () => ask({ watch: table.code })),
			join,
		);
	};
	const none = make("li", "faint", "No tables yet. Start a game, and the others can join you.");
	refill($("tables"), tables, () => (tables.length ? tables.map(row) : [none]));
}

/** @param {Visitor[]} people */
function showPeople(people) {
	$("head-count").textContent = `Here: ${people.length}${people.length < MOST_LISTED ? "" : "+"}`;
	const chip = (/** @type {Visitor} */ { player, is_host, table }) =>
		make("li", "", make("bdi", "", player.name), " ", make("small", "code", table ?? (is_host && "host")));
	refill($("people"), people, () => people.map(chip));
}

fill(
	$("games"),
	...GAMES.map((game, at) => {
		const art = Object.assign(make("span", "art", ...game.art()), { ariaHidden: "true" });
		const tile = keyed(
			`${at + 1}`,
			button(art, () => setUp(game), "felt"),
		);
		tile.append(make("span", "", make("b", "", game.name, tile.lastChild), game.blurb));
		return tile;
	}),
);
onSubmit($("by-code"), async () => {
	await goTo(field("code").value);
	field("code").value = "";
});
setInterval(refresh, REFRESH_MS);
