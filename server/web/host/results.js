// The spreadsheets.

/** @import { Answer, Overview } from "./types.js" */
import { $, button, fill, make } from "../dom.js";
import { downloadCsv } from "../download.js";
import { ask } from "./orders.js";

/** How the latest tournament stood, and what everyone was called, when the list was fetched. @type {string | null} */
let listedAt = null;

/** @param {Overview} overview */
export async function showResults({ tournament, people }) {
	const now = JSON.stringify([
		tournament?.number,
		tournament?.heading,
		tournament?.entrants,
		people.map((it) => it.name),
	]);
	if (listedAt === now) return;
	listedAt = now;
	const answer = await ask("tournaments").catch(() => null);
	if (answer) fill($("tournaments"), ...answer.tournaments.map(row));
	else listedAt = null;
}

/** @param {Answer["tournaments"][0]} tournament */
function row({ number, opened_at, words }) {
	const date = opened_at !== null && new Date(opened_at * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
	const get = button("Download", () => download(`tournament ${number}`, { tournament_file: number }));
	get.ariaLabel = `Download tournament ${number}`;
	const about = make("small", "faint", date && `${date} · `, words);
	return make("li", "", make("div", "grow", make("b", "", `Tournament ${number}`), about), get);
}

/** A file is named for its class, since a teacher gets several in a day. @param {string} what @param {object} request */
async function download(what, request) {
	downloadCsv(`${$("room").textContent} ${what}`, (await ask(request)).file);
}

$("standings-ever").onclick = () => download("standings", { standings_since: null });
$("standings-today").onclick = () => {
	const midnight = new Date(new Date().setHours(0, 0, 0, 0));
	const date = [midnight.getFullYear(), midnight.getMonth() + 1, midnight.getDate()].map((it) =>
		`${it}`.padStart(2, "0"),
	);
	return download(`standings ${date.join("-")}`, { standings_since: midnight.getTime() / 1000 });
};
