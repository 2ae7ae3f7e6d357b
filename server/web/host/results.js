// The spreadsheets.

/** @import { FromHost, Overview, PastTournament } from "../types.js" */
/** @import { HostApp, State } from "./state.js" */
import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { downloadCsv, downloadWorkbook } from "../common/download.js";
import { give } from "./orders.js";
import { dayOf, midnight, showReport } from "./report.js";

/** @param {State} state */
export const resultsPanel = ({ tournaments, greedyGames }) =>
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
		h("ul#greedy-games.list", greedyGames.map(greedyRow)),
		h("ul#tournaments.list", tournaments.map(row)),
	);

/** @param {number} seconds */
const dateOf = (seconds) => new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {State["greedyGames"][0]} game */
const greedyRow = ([number, started]) =>
	h(
		"li",
		{ key: number },
		h("div.grow", h("b", `Greedy Pig ${number}`), h("small.faint", dateOf(started))),
		button("Show", (app) => give(app, { greedy: { show: number } }), { "aria-label": `Show Greedy Pig ${number}` }),
		button("Download", (app) => downloadChoices(app, number), { "aria-label": `Download Greedy Pig ${number}` }),
	);

/** @param {HostApp} app @param {number} number */
export const downloadChoices = async (app, number) =>
	downloadWorkbook(
		`${app.state.welcome?.room} Greedy Pig ${number}`,
		(await app.request({ greedy_file: number })).workbook,
	);

/** @param {PastTournament} tournament */
function row({ number, opened_at, words }) {
	const date = opened_at !== null && dateOf(opened_at);
	const get = (/** @type {HostApp} */ app) => download(app, `tournament ${number}`, { tournament_file: number });
	return h(
		"li",
		{ key: number },
		h("div.grow", h("b", `Tournament ${number}`), h("small.faint", date && `${date} · `, words)),
		button("Download", get, { "aria-label": `Download tournament ${number}` }),
	);
}

/** Fetches the lists of tournaments and games, if they could have changed. @param {HostApp} app @param {Overview} overview */
export async function refreshResults(app, { tournament, greedy, people }) {
	const listedFor = JSON.stringify([
		tournament?.number,
		tournament?.heading,
		tournament?.entrants,
		greedy?.is_over && greedy.game,
		people.map((it) => it.name),
	]);
	if (app.state.listedFor === listedFor) return;
	app.set({ listedFor });
	const lists = await Promise.all([app.request("tournaments"), app.request("greedy_games")]).catch(() => null);
	app.set(lists ? { tournaments: lists[0].tournaments, greedyGames: lists[1].greedy_games } : { listedFor: null });
}

/** A file is named for its class, since a teacher gets several in a day. @param {HostApp} app @param {string} what @param {FromHost} request */
export const download = async (app, what, request) =>
	downloadCsv(`${app.state.welcome?.room} ${what}`, (await app.request(request)).file);

/** @param {HostApp} app */
const downloadToday = (app) => download(app, `standings ${dayOf(0)}`, { standings_since: midnight(dayOf(0)) });
