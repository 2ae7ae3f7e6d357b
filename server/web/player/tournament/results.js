// Every place in any of the room's tournaments, on the screen or as a file.

/** @import { PlayerApp, State } from "../state.js" */
import { button, names } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { downloadCsv } from "../../common/download.js";
import { tournamentGrid } from "../../common/lists.js";
import { openFixedSheet, openSheet, toast } from "../../common/overlay.js";
import { showStandings } from "../lobby/standings.js";

/** @param {PlayerApp} app @param {number | null} number With none, the latest. */
export async function showTournament(app, number) {
	const { reply, view } = await app.request({ tournament_report: { number } });
	if (!reply.tournament_report) return toast(app, "No tournament is open.");
	app.set({ report: view });
	openSheet(app, reportSheet);
}

/** What the server sends unasked has only the leaders, so an open sheet asks again. @param {PlayerApp} app @param {number} number */
export async function refreshReport(app, number) {
	const isOpen = () => app.state.sheet?.screen === reportSheet && app.state.report?.number === number;
	const answer = isOpen() && (await app.request({ tournament_report: { number } }));
	if (answer && isOpen()) app.set({ report: answer.view });
}

/** @param {State} state */
function reportSheet(state) {
	const { report } = state;
	if (!report) return null;
	const { number, heading, note, columns, places, newcomers, newcomers_title } = report;
	const body = [
		h("b", heading),
		h("p.faint", note),
		places.length > 0 && tournamentGrid(state, places, columns),
		newcomers.length > 0 && h("p", `${newcomers_title}: `, names(newcomers.map(({ name }) => name))),
		button("The room’s standings", (app) => showStandings(app)),
		button("Download for a spreadsheet", (app) => download(app, number)),
	];
	return { title: `Tournament ${number}`, body };
}

/** @param {PlayerApp} app @param {number | null} before */
export async function showTournaments(app, before = null) {
	const { reply, lines } = await app.request({ tournaments: { before } });
	const { items, more } = reply.tournaments;
	const rows = items.map(({ info: { number, opened_at } }, at) => {
		const when = opened_at !== null && h("p.faint", new Date(opened_at * 1000).toLocaleString());
		const show = button(`Show ${number}`, () => showTournament(app, number));
		return h("li", h("div.grow", h("p", lines[at]), when), show);
	});
	openFixedSheet(
		app,
		"Tournaments",
		rows.length ? h("ul.list", rows) : h("p.faint", "This room has had no tournament yet."),
		more && button("Earlier", () => showTournaments(app, items.at(-1)?.info.number)),
	);
}

/** Without the byte-order mark, Excel would garble accents. @param {PlayerApp} app @param {number} number */
async function download(app, number) {
	const { view } = await app.request({ tournament_report: { number } });
	downloadCsv(`tournament-${number}`, `\ufeff${view.csv?.join("\r\n")}\r\n`);
}
