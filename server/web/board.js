/** @import { Board, Entrant, ListingView, Message, Tournament } from "./types.js" */
import { $, field, fill, make, onSubmit } from "./dom.js";
import { Link } from "./link.js";
import { playedOf, standingsGrid, tableWords, tournamentGrid } from "./lists.js";

/** A list that does not fit turns its own pages, since no one scrolls a projector. */
const PAGE_SECONDS = 8;
/** How long a tournament's winners have the panel to themselves. */
const APPLAUSE_SECONDS = 120;

const link = new Link("board");
/** @type {string[]} */
let contests = [];
/** When the tournament last moved on, which turns every list back to its first page. */
let turned = { heading: "", at: 0 };

/** @param {Message} message */
function receive(message) {
	$("sign-in").hidden = message.type !== "refused";
	$("board").hidden = message.type === "refused";
	if (message.type === "refused") {
		$("sign-in-error").textContent = message.refusal === "password_needed" ? "" : message.text;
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
function show({ players, listings, scores, standings, ranked_by, tournament_view: tournament }) {
	const heading = tournament?.heading ?? "";
	if (turned.heading !== heading) turned = { heading, at: Date.now() };
	$("head-count").textContent = `Scan to play · ${players} here`;
	const rows = (/** @type {ListingView[]} */ some) =>
		some.map((table) =>
			make("li", "", make("div", "grow", ...tableWords(table)), make("b", "score", scores[table.code]?.join("–"))),
		);
	const none = [make("li", "faint", "No tables yet.")];
	turnTo(
		"tables",
		paginate("Tables", listings, 2.85, 0, (some) => (some.length ? rows(some) : none)),
	);

	const all = standings?.items ?? [];
	// There is room for one column, so it is the one that ranks them, or else the first that anyone has played.
	const column = playedOf(all, [ranked_by, ...contests]).slice(0, 1);
	const pages = paginate("Standings", all, 1.9, 1.7, (some) => [standingsGrid(some, column)]);
	// A tournament has the panel to itself until it ends. Then its leaders take turns with the standings.
	const contest = tournament ? tournamentPages(tournament) : [];
	const afterwards = [...contest.slice(0, 1), ...(tournament && secondsSinceTurn() < APPLAUSE_SECONDS ? [] : pages)];
	const shown = turnTo("ranks", tournament && tournament.phase !== "finished" ? contest : afterwards);
	$("phase").textContent = contest.includes(shown) ? heading : "";
}

const secondsSinceTurn = () => Math.abs(Date.now() - turned.at) / 1000;

/** @param {Tournament} tournament */
function tournamentPages({ phase, places }) {
	if (phase !== "signing_up") return paginate("Tournament", places, 1.9, 3.9, (some) => [tournamentGrid(some, false)]);
	const names = (/** @type {Entrant[]} */ some) => some.map(({ player }) => make("bdi", "", player.name));
	return paginate(`Signed up: ${places.length}`, places, 0.55, 3.2, (some) => [
		make("div", "entrants", ...names(some)),
	]);
}

/**
 * Cuts a list to the height of the screen. Heights are in rem, as in board.css.
 * @template T
 * @param {string} title @param {T[]} items @param {number} row @param {number} heading
 * @param {(some: T[]) => HTMLElement[]} render
 */
function paginate(title, items, row, heading, render) {
	const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
	const height = (innerHeight - $("tables").getBoundingClientRect().top) / rem - heading - 0.6;
	const size = Math.max(1, innerWidth > innerHeight ? Math.floor(height / row) : items.length);
	return Array.from({ length: Math.ceil(items.length / size) || 1 }, (_, page) => ({
		title,
		render: () => render(items.slice(page * size, (page + 1) * size)),
	}));
}

/** Shows the page whose turn it is. @param {string} id @param {ReturnType<typeof paginate>} pages */
function turnTo(id, pages) {
	const page = pages[Math.floor(secondsSinceTurn() / PAGE_SECONDS) % pages.length];
	const alike = pages.filter(({ title }) => title === page.title);
	$(`${id}-title`).textContent =
		page.title + (alike.length > 1 ? ` · page ${alike.indexOf(page) + 1}/${alike.length}` : "");
	fill($(id), ...page.render());
	return page;
}

link.greeting = () => ({ password: field("password").value || null });
link.onmessage = receive;
onSubmit($("sign-in"), () => link.open());
link.open();
