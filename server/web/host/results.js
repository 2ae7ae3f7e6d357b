// The spreadsheets.

/** @import { FromHost, Overview, PastTournament } from "../types.js" */
/** @import { HostApp, State } from "./state.js" */
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { downloadCsv } from "../common/download.js";
import { dayOf, midnight, showReport } from "./report.js";

/** @param {State} state */
export const resultsPanel = ({ tournaments }) =>
	h(
		"section#results.panel",
		{ "aria-label": "Results to download" },
		h("h2", "Results to download"),
		h(
			"div.actions",
			button("Report", (app) => showReport(app), { class: "primary" }),
			button("Today’s standings", downloadToday),
			button("All standings", (app) => download(app, "standings", { standings_since: null })),
		),
		h("ul#tournaments.list", tournaments.map(row)),
	);

/** @param {PastTournament} tournament */
function row({ number, opened_at, words }) {
	const date = opened_at !== null && new Date(opened_at * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
	const get = (/** @type {HostApp} */ app) => download(app, `tournament ${number}`, { tournament_file: number });
	return h(
		"li",
		{ key: number },
		h("div.grow", h("b", `Tournament ${number}`), h("small.faint", date && `${date} · `, words)),
		button("Download", get, { "aria-label": `Download tournament ${number}` }),
	);
}

/** Fetches the list of tournaments, if it could have changed. @param {HostApp} app @param {Overview} overview */
export async function refreshResults(app, { tournament, people }) {
	const listedFor = JSON.stringify([
		tournament?.number,
		tournament?.heading,
		tournament?.entrants,
		people.map((it) => it.name),
	]);
	if (app.state.listedFor === listedFor) return;
	app.set({ listedFor });
	const answer = await app.request("tournaments").catch(() => null);
	app.set(answer ? { tournaments: answer.tournaments } : { listedFor: null });
}

/** A file is named for its class, since a teacher gets several in a day. @param {HostApp} app @param {string} what @param {FromHost} request */
const download = async (app, what, request) =>
	downloadCsv(`${app.state.welcome?.room} ${what}`, (await app.request(request)).file);

/** @param {HostApp} app */
const downloadToday = (app) => download(app, `standings ${dayOf(0)}`, { standings_since: midnight(dayOf(0)) });
