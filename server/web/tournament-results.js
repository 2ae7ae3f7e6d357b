// Every place in any of the room's tournaments, on the screen or as a file.

import { button, make } from "./dom.js";
import { downloadCsv } from "./download.js";
import { tournamentGrid } from "./lists.js";
import { openLiveSheet, openSheet, refreshSheet, toast } from "./overlay.js";
import { request, session } from "./session.js";

/** @param {number} [number] With none, the latest. */
export async function showTournament(number) {
	const { reply, view } = await request({ tournament_report: { number } });
	if (!reply.tournament_report) return toast("No tournament is open.");
	let [shown, known] = [view, session.tournament];
	// What the server sends unasked has only the leaders, so an open sheet asks again at each change.
	const fetchAgain = async () => {
		shown = (await request({ tournament_report: { number: view.number } })).view;
		refreshSheet();
	};
	const read = () => {
		if (known !== session.tournament && session.tournament?.number === view.number) fetchAgain().catch(() => {});
		known = session.tournament;
		const { heading, note, columns, places, newcomers, newcomers_title } = shown;
		return { heading, note, columns, places, newcomers, newcomers_title };
	};
	openLiveSheet(`Tournament ${view.number}`, read, ({ heading, note, columns, places, newcomers, newcomers_title }) => [
		make("b", "", heading),
		make("p", "faint", note),
		places.length > 0 && tournamentGrid(places, columns),
		newcomers.length > 0 && make("p", "", `${newcomers_title}: ${newcomers.map(({ name }) => name).join(", ")}`),
		button("Download for a spreadsheet", () => download(view.number)),
	]);
}

/** @param {number} [before] */
export async function showTournaments(before) {
	const { reply, lines } = await request({ tournaments: { before } });
	const { items, more } = reply.tournaments;
	const rows = items.map(({ info: { number, opened_at } }, at) => {
		const when = opened_at !== null && make("p", "faint", new Date(opened_at * 1000).toLocaleString());
		const show = button(`Show ${number}`, () => showTournament(number));
		return make("li", "", make("div", "grow", make("p", "", lines[at]), when), show);
	});
	openSheet(
		"Tournaments",
		rows.length ? make("ul", "list", ...rows) : make("p", "faint", "This room has had no tournament yet."),
		more && button("Earlier", () => showTournaments(items.at(-1)?.info.number)),
	);
}

/** Without the byte-order mark, Excel would garble accents. @param {number} number */
async function download(number) {
	const { view } = await request({ tournament_report: { number } });
	downloadCsv(`tournament-${number}`, `\ufeff${view.csv.join("\r\n")}\r\n`);
}
