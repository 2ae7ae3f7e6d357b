/** @import { Board, Entrant, ListingView, Message, Standing, Tournament } from "./types.js" */
import { wordsNow } from "./countdown.js";
import { $, field, make, onSubmit } from "./dom.js";
import { FittedList } from "./fitted-list.js";
import { Link } from "./link.js";
import { playedOf, tableWords, tallyOf } from "./lists.js";
import { podium } from "./podium.js";
import { load, save } from "./storage.js";

const PAGE_SECONDS = 8;
/** How long a tournament's results have the board to themselves, at the least. */
const APPLAUSE_SECONDS = 120;
/** The places at the end are read one by one, so they are larger, on more pages. In rem. */
const FINAL_PLACES = 1.15;

const link = new Link("board");
const [ranks, tables, awaited] = [
	new FittedList("ranks"),
	new FittedList("tables", 1.1),
	new FittedList("awaited", 1.5),
];
/** @type {string[]} */
let contests = [];
/** When the tournament last moved on, which turns every list back to its first page. */
let turned = { heading: "", at: 0 };
/** How many pages the places of a finished tournament take. */
let finalPages = 1;

/** @param {Message} message */
function receive(message) {
	$("sign-in").hidden = message.type !== "refused";
	$("board").hidden = message.type === "refused";
	if (message.type === "refused") {
		$("sign-in-error").textContent = message.refusal === "password_needed" ? "" : message.text;
		field("password").select();
	} else if (message.type === "room") {
		save("sessionStorage", "board-password", field("password").value);
		contests = message.contests;
		$("room").textContent = message.room;
		$("link").textContent = message.link;
		$("link").style.setProperty("--letters", `${message.link.length}`);
		$("ssh").textContent = message.ssh ?? "";
		$("ssh").style.setProperty("--letters", `${message.ssh?.length ?? 1}`);
		$("qr").setAttribute("src", "/qr.svg");
	} else if (message.type === "board") show(message);
}

/** @param {Board} board */
function show(board) {
	const tournament = board.tournament_view;
	const heading = tournament ? `${tournament.number} ${tournament.heading}` : "";
	if (turned.heading !== heading) turned = { heading, at: Date.now() };
	$("head-count").textContent = `Scan to play\n${board.players} here`;
	if (tournament?.phase === "signing_up") showSignUps(tournament);
	else if (tournament?.phase === "playing") showRound(tournament, board);
	else if (tournament?.places.length) showEnd(tournament, board);
	else showRoom(board);
}

/** How many times a page has been due to turn. */
const turns = () => Math.floor(Math.abs(Date.now() - turned.at) / 1000 / PAGE_SECONDS);

/** @param {string} layout One that board.css knows. @param {string} about */
function setLayout(layout, about) {
	[$("board").className, $("phase").textContent] = [layout, about];
}

/** @param {string} id @param {string} title @param {{page: number, pages: number}} shown */
function setTitle(id, title, { page, pages }) {
	$(`${id}-title`).textContent = [title, pages > 1 && `page ${page}/${pages}`].filter(Boolean).join(" · ");
}

/** @param {string} rank @param {string} name @param {string | null} note @param {string} figure */
const row = (rank, name, note, figure) =>
	make(
		"li",
		"",
		make("b", "rank", rank),
		make("bdi", "", name),
		make("small", "faint", note),
		make("b", "score", figure),
	);

/** @param {Board} board */
function showRoom({ listings, scores, standings, ranked_by }) {
	const all = standings?.items ?? [];
	// There is room for one column, so it is the one that ranks them, or else the first that anyone has played.
	const [contest = ""] = playedOf(all, [ranked_by, ...contests]);
	setLayout("room", contest && `${contest}: won, tied, lost`);
	const table = (/** @type {ListingView} */ it) =>
		make("li", "", make("div", "grow", ...tableWords(it)), make("b", "score", scores[it.code]?.join("–")));
	const none = (/** @type {string} */ words) => [make("li", "faint words", words)];
	setTitle("tables", "Tables", tables.show(listings.length ? listings.map(table) : none("No tables yet."), turns));
	const line = (/** @type {Standing} */ it) => row(`${it.rank ?? ""}`, it.player.name, null, tallyOf(it, contest));
	setTitle(
		"ranks",
		"Standings",
		ranks.show(all.length ? all.map(line) : none("No games have been finished yet."), turns),
	);
}

/** @param {Tournament} tournament */
function showSignUps({ heading, entrants, newcomers }) {
	setLayout("signing-up", entrants ? heading : `${heading}. Scan the code, and press Sign up.`);
	const names = newcomers.map(({ name }) => make("li", "", make("bdi", "", name)));
	setTitle("ranks", `Signed up: ${entrants}`, ranks.show(names, turns));
}

/** @param {Tournament} tournament @param {Board} board */
function showRound({ heading, places, newcomers, newcomers_title, wait }, { scores }) {
	setLayout("round", "");
	$("headline").textContent = wait.headline && wordsNow(wait.headline, Date.now());
	$("bye").textContent = wait.bye;
	const people = wait.awaited.map(({ name, why, seconds }) =>
		make(
			"li",
			"awaited",
			make("p", "grow", make("bdi", "", name), " ", make("small", "", why)),
			make("b", "score", `${seconds} s`),
		),
	);
	const games = wait.games.map(({ code, names }) => {
		const players = names.flatMap((name, at) => [at > 0 && " v ", make("bdi", "", name)]);
		return make("li", "", make("p", "grow", ...players), make("b", "score", scores[code]?.join("–")));
	});
	// While anyone is waited for, games do not push them onto a page that is only shown in turn.
	const alongside = people.length ? games.slice(0, Math.max(0, 4 - people.length)) : games;
	setTitle("awaited", "", awaited.show([...people, ...alongside], turns));
	const place = (/** @type {Entrant} */ it) => row(it.shown_rank, it.player.name, it.absence, it.figures[0]);
	const late = newcomers.map(({ name }) => row("", name, newcomers_title.toLowerCase(), ""));
	setTitle("ranks", heading, ranks.show([...places.map(place), ...late], turns));
}

/** The podium, then every place in turn. After the applause, the room takes turns with them. */
function showEnd(/** @type {Tournament} */ tournament, /** @type {Board} */ board) {
	const { heading, places, note, wait, podium: steps } = tournament;
	const first = steps.length ? 1 : 0;
	const cycle = first + finalPages;
	const applause = cycle * Math.ceil(APPLAUSE_SECONDS / PAGE_SECONDS / cycle);
	const turn = turns() < applause ? turns() % cycle : ((turns() - applause) % (2 * cycle)) - cycle;
	if (turn < 0) return showRoom(board);
	const result = wait.headline?.before ?? "";
	if (turn < first) {
		setLayout("end", heading);
		return setTitle(
			"ranks",
			result,
			ranks.show([make("li", "stage felt", podium(steps))], () => 0),
		);
	}
	setLayout("end", note);
	const place = (/** @type {Entrant} */ it) => row(it.shown_rank, it.player.name, it.tie_break, it.figures[0]);
	const shown = ranks.show(places.map(place), () => turn - first, FINAL_PLACES);
	finalPages = shown.pages;
	setTitle("ranks", first ? heading : result, shown);
}

field("password").value = load("sessionStorage", "board-password") ?? "";
link.greeting = () => ({ password: field("password").value || null });
link.onmessage = receive;
onSubmit($("sign-in"), () => link.open());
link.open();
