/** @import { Board, Message } from "./types.js" */
import { $, field, fill, make, onSubmit } from "./dom.js";
import { Link } from "./link.js";
import { standingsGrid, tableRow } from "./lists.js";

/** A list that does not fit turns its own pages, since no one scrolls a projector. */
const PAGE_SECONDS = 8;

const link = new Link("board");
/** @type {string[]} */
let contests = [];

/** @param {Message} message */
function hear(message) {
	$("door").hidden = message.type !== "refused";
	$("board").hidden = message.type === "refused";
	if (message.type === "refused") {
		$("door-error").textContent = message.refusal === "password_needed" ? "" : message.text;
		field("password").focus();
	} else if (message.type === "room") {
		contests = message.contests;
		$("room").textContent = message.room;
		$("link").textContent = message.link;
		$("link").style.setProperty("--letters", `${message.link.length}`);
		$("qr").setAttribute("src", "/qr.svg");
	} else if (message.type === "board") show(message);
}

/** @param {Board} board */
function show({ players, tables, standings }) {
	$("head-count").textContent = `Scan to play · ${players} here`;
	const ranks = turnPages("ranks", "Standings", standings?.items ?? [], 1.9, 1.7);
	// There is room for one column, so it is the first that anyone has played.
	const played = contests.find((it) => standings?.items.some(({ tallies }) => new Map(tallies).has(it)));
	fill($("ranks"), standingsGrid(ranks, played ? [played] : []));
	const rows = turnPages("tables", "Tables", tables.items, 2.85, 0).map((table) => tableRow(table));
	fill($("tables"), ...(rows.length ? rows : [make("li", "faint", "No tables yet.")]));
}

/**
 * The items whose turn it is. Heights are in rem, as in board.css.
 * @template T
 * @param {string} id @param {string} title @param {T[]} items @param {number} row @param {number} heading
 */
function turnPages(id, title, items, row, heading) {
	const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
	const height = (innerHeight - $(id).getBoundingClientRect().top) / rem - heading - 0.6;
	const size = innerWidth > innerHeight ? Math.max(1, Math.floor(height / row)) : items.length || 1;
	const pages = Math.ceil(items.length / size) || 1;
	const page = Math.floor(Date.now() / 1000 / PAGE_SECONDS) % pages;
	$(`${id}-title`).textContent = pages > 1 ? `${title} · ${page + 1} of ${pages}` : title;
	return items.slice(page * size, (page + 1) * size);
}

link.greeting = () => ({ password: field("password").value || null });
link.onmessage = hear;
onSubmit($("door"), () => link.open());
link.open();
