// The review: a verdict, a move to learn from, a chart, and the figures for those who ask.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL_PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

/** The open sheet's lines of text, from the top. @param {User} user */
async function linesOfTheSheet(user) {
	await user.sees("The figures", "#sheet");
	return user.tab.evaluate(() => `${document.getElementById("sheet-body")?.innerText}`.trim().split(/\n+/));
}

/** Fails if a word or a mark of the chart covers a word, or sticks out. @param {User} user */
async function checkChartFits(user) {
	const faults = await user.tab.evaluate(() => {
		const body = document.getElementById("sheet-body") ?? document.body;
		const edge = body.getBoundingClientRect();
		const words = Array.from(body.querySelectorAll(".chart b, .chart span"), (element) => {
			const range = document.createRange();
			range.selectNodeContents(element);
			return { text: element.textContent, box: range.getBoundingClientRect() };
		});
		/** @type {(a: DOMRect, b: DOMRect) => boolean} */
		const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
		const cut = words.filter(({ box }) => box.left < edge.left || box.right > edge.right);
		const covered = words.filter((one) => words.some((other) => one !== other && meet(one.box, other.box)));
		const scrolls = body.scrollWidth > body.clientWidth ? ["the sheet scrolls sideways"] : [];
		return [...[...cut, ...covered].map(({ text }) => text), ...scrolls];
	});
	assert.deepEqual(faults, []);
	await user.checksLegibility("the review");
}

test("a game of Pig gets a verdict, a lesson and a chart, and its figures only on request", async (t) => {
	const server = await TestServer.start(t, "--draws", "2,1,6,6,6");
	const ann = await server.player("Ann", SMALL_PHONE);
	await ann.presses(/Pig/);
	await ann.picks("Against", "perfect");
	await ann.fills("Target score", "10");
	await ann.presses("Open the table", "Hold");
	await ann.sees("Ann rolls 6");
	await ann.presses("Hold", "No", "Review");

	const lines = await linesOfTheSheet(ann);
	assert.deepEqual(lines.slice(0, 3), [
		"You lost by one choice.",
		"You made 2 mistakes in 2 moves. The worst one cost you more than anything else.",
		"The move to learn from",
	]);
	assert.match(lines[3], /^On your 2nd turn, ahead 2 to 0, you held with 6 points\. Rolling was better/);
	for (const label of ["Your chance to win", "0%", "100%", "Your turn", "Biggest mistake"]) {
		assert(lines.includes(label), `${label} is not in ${lines}`);
	}
	assert.deepEqual(await ann.reads(".chart-x span"), ["1", "2"]);
	assert.equal(lines.at(-1), "The figures");
	assert.doesNotMatch(lines.join("\n"), /\.\d\d%|\/\w|[Pp]ress/);

	await ann.seesPicture("Chart of your chance to win, turn by turn, with 2 mistakes marked.");
	assert.deepEqual(await ann.reads(".chart-plot i"), ["!", "×"]);
	await checkChartFits(ann);
	await ann.touches("The figures");
	await ann.sees("Starting odds 70.94%", "#sheet");
});

test("a mistake at TwentyOne is marked on the line of the money, even of a million dollars", async (t) => {
	const server = await TestServer.start(t, "--draws", "10,11,11,10,10,11,11");
	const ann = await server.player("Ann", SMALL_PHONE);
	await ann.opens(/TwentyOne/, { "A match": false });
	await ann.presses("Start now");
	await ann.stakes("Starting money", "1000000");
	await ann.stakes("Bet (you have", "999999.99");
	await ann.presses("Stand", "Yes");
	await ann.stakes("Bet (you have", "5");
	await ann.presses("Hit");
	await ann.sees("total 20");
	await ann.presses("Stand", "No", "Review");

	const lines = await linesOfTheSheet(ann);
	assert.equal(lines[0], "You won by luck.");
	assert(lines.includes("+$1,000,004.99") && lines.includes("Round"), `${lines}`);
	await checkChartFits(ann);
	const [plot, mark] = await ann.measures(".chart-plot, .chart-plot i");
	const across = (mark.x + mark.width / 2 - plot.x) / plot.width;
	const down = (mark.y + mark.height / 2 - plot.y) / plot.height;
	assert(Math.abs(across - 0.5) < 0.02 && Math.abs(down) < 0.02, `the mark is at ${across}, ${down}`);
});

test("Craps is told as luck, with no move to learn from", async (t) => {
	const server = await TestServer.start(t, "--draws", "1,1");
	const ann = await server.player("Ann", SMALL_PHONE);
	await ann.presses(/Craps/, "Open the table", "Start now", "$10", /^Bet/, "No", "Review");
	const [headline, reason, next] = await linesOfTheSheet(ann);
	assert.deepEqual([headline, next], ["You lost by bad luck.", "Money won or lost"]);
	assert.match(reason, /^Your last bet left you \$10\.00 down\. Your only choice was how much to bet\./);
});

test("a rival's name stays text, and a game with no odds has no chart", async (t) => {
	const server = await TestServer.start(t, "--draws", "5");
	const rival = server.terminal("<b Ben &amp;", "pig", "--target", "201");
	const code = await rival.tableCode();
	const ann = await server.player("Ann", SMALL_PHONE, `/t/${code}`);
	await rival.sees("Roll or hold?");
	rival.types("/leave");
	await ann.presses("Review");
	assert.deepEqual(await linesOfTheSheet(ann), [
		"You won because <b Ben &amp; left.",
		"Whoever leaves a game before its end loses it.",
		"The figures",
	]);
});
