// Each student's part in a span of days.

/** @import { FieldsOf } from "../common/link.js" */
/** @import { HostAnswer, ReportRow, Span } from "../types.js" */
/** @import { HostApp } from "./state.js" */
import { boxOf, button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { downloadCsv, downloadWorkbook } from "../common/download.js";
import { openFixedSheet, showError } from "../common/overlay.js";

/** @typedef {{first: string, last: string}} Days Each is as a date's box has it, and is empty for no limit. */

const NOTE =
	"Games are those played to the end, so they leave out forfeits, and games that the rival left. Best moves is how often the student chose what the exact odds would, whatever the luck.";

/** As in 2026-09-01. @param {number} daysAgo */
export function dayOf(daysAgo) {
	const day = new Date();
	day.setDate(day.getDate() - daysAgo);
	return [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((it) => `${it}`.padStart(2, "0")).join("-");
}

/** When the day begins, or one that is so many `later`. @param {string} day */
export function midnight(day, later = 0) {
	const start = new Date(`${day}T00:00`);
	return day ? start.setDate(start.getDate() + later) / 1000 : null;
}

/** A week begins on Monday. @type {Record<string, () => Days>} */
const USUAL_SPANS = {
	Today: () => ({ first: dayOf(0), last: dayOf(0) }),
	"This week": () => ({ first: dayOf((new Date().getDay() + 6) % 7), last: dayOf(0) }),
	"All time": () => ({ first: "", last: "" }),
};

/** @param {Days} days @returns {Span} */
const spanOf = ({ first, last }) => ({ since: midnight(first), until: midnight(last, 1) });

/** @param {Days} days */
function inWords({ first, last }) {
	if (first === last) return first || "all time";
	return [first && `from ${first}`, last && `to ${last}`].filter(Boolean).join(" ");
}

/** @param {HostApp} app */
export async function showReport(app, days = USUAL_SPANS["This week"]()) {
	if (days.first > dayOf(0)) return showError(app, "The first day is in the future. Choose today or an earlier one.");
	if (days.last && days.last < days.first) return showError(app, "The last day is before the first. Swap them.");
	const { report } = await app.request({ report: spanOf(days) });
	const files = h(
		"div.actions",
		button("Download as a workbook", () => download(app, days, true), { class: "primary" }),
		button("Download as CSV", () => download(app, days, false)),
	);
	const body = report.rows.length
		? [files, table(report, days), h("small.faint", NOTE)]
		: h("p", "No one came in that time.");
	openFixedSheet(app, `Report: ${inWords(days)}`, spanForm(days), body);
}

/** @param {Days} days */
const spanForm = ({ first, last }) =>
	h(
		"form#span",
		{
			onsubmit: (app, sent) => showReport(app, { first: boxOf(sent, "first").value, last: boxOf(sent, "last").value }),
		},
		Object.entries(USUAL_SPANS).map(([label, days]) => button(label, (app) => showReport(app, days()))),
		h("label", "From", h("input", { type: "date", name: "first", value: first })),
		h("label", "To", h("input", { type: "date", name: "last", value: last })),
		h("button", "Show"),
	);

/** @param {FieldsOf<HostAnswer>["report"]} report @param {Days} days */
function table({ headings, rows }, days) {
	const row = (/** @type {ReportRow} */ it) =>
		h(
			"tr",
			h(
				"td",
				button(h("bdi", it.student), (app) => showStudent(app, it, days)),
			),
			it.cells.map((cell) => h("td", cell)),
		);
	return h(
		"table#report",
		h(
			"thead",
			h(
				"tr",
				headings.map((it) => h("th", it)),
			),
		),
		h("tbody", rows.map(row)),
	);
}

/** @param {HostApp} app @param {ReportRow} row @param {Days} days */
async function showStudent(app, { player, student, mistake, greedy_games }, days) {
	const games = player === null ? null : (await app.request({ games: { span: spanOf(days), player } })).games;
	const when = (/** @type {number} */ at) =>
		new Date(at * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
	const all = [...(games?.items ?? []), ...greedy_games].sort(([one], [other]) => other - one);
	const lines = all.map(([at, words]) => h("li", h("bdi.grow", words), h("small.faint", when(at))));
	openFixedSheet(
		app,
		student,
		button("Back to the report", () => showReport(app, days)),
		mistake && h("p", h("b", "The mistake that they make most: "), mistake),
		lines.length ? h("ul#games.list", lines) : h("p.faint", "They finished no game in that time."),
		games?.more && h("p.faint", "These are their latest. The report counts them all."),
	);
}

/** @param {HostApp} app @param {Days} days @param {boolean} is_a_workbook */
async function download(app, days, is_a_workbook) {
	const { file, workbook } = await app.request({ report_file: { span: spanOf(days), is_a_workbook } });
	const name = `${app.state.welcome?.room} report ${inWords(days)}`;
	if (is_a_workbook) downloadWorkbook(name, workbook);
	else downloadCsv(name, file);
}
