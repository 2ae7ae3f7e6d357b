// Stopping the class, keeping order, and marking the week.

import assert from "node:assert/strict";
import { test } from "node:test";
import { crowd } from "./harness/crowd.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("a pause is on every screen, through a reload, a latecomer and a killed server", async (t) => {
	const server = await TestServer.start(t, "--draws", "3,4");
	const [ann, tess] = [await server.player("Ann", PHONE), await server.openHostPage(LAPTOP)];
	const board = await server.openPage(LAPTOP, "/board");
	await ann.opens(/Craps/, { Seats: "1" });
	await tess.fills("Tell everyone", "Eyes <b>here</b>");
	await tess.presses("Pause");
	const isShownTo = (/** @type {typeof ann} */ user) => user.sees("Eyes <b>here</b>", "#pause");
	for (const user of [ann, board]) await isShownTo(user);
	await ann.seesNoButton(/^Bet/);
	for (const [name, user] of Object.entries({ ann, tess, board })) {
		await user.checksLegibility(`the pause, for ${name}`);
		await user.takesPicture(`paused-${name}`);
	}
	await ann.reloads();
	await isShownTo(ann);

	await server.kill();
	await tess.sees("The room is not running");
	assert.deepEqual([await tess.reads("#head-count"), await board.reads("#head-count")], [[], []]);
	await server.restart("--draws", "3,4");
	await isShownTo(await server.player("Ben", PHONE));
	await (await server.openHostPage(LAPTOP)).presses("Go on");
	await ann.stakes("Bet", "5");
	await ann.sees("Play again?");
	assert.deepEqual(await ann.reads("#pause"), []);
});

test("an announcement stays until it is dismissed, replaced or taken down", async (t) => {
	const server = await TestServer.start(t);
	const [ann, tess] = [await server.player("Ann", PHONE), await server.openHostPage(LAPTOP)];
	const board = await server.openPage(LAPTOP, "/board");
	const announces = async (/** @type {string} */ words) => {
		await tess.fills("Tell everyone", words);
		await tess.presses("Announce");
	};
	await announces(" ");
	await tess.sees("An announcement needs some words.");
	await announces("Page 5");
	await board.sees("Page 5", "#announcement");
	await ann.reloads();
	await ann.sees("The host says: Page 5");
	for (const [name, user] of Object.entries({ ann, tess, board })) await user.takesPicture(`announced-${name}`);
	await ann.presses("Dismiss");
	await ann.reloads();
	await ann.says("back");
	await ann.sees("back", "#log .chat");
	assert.deepEqual(await ann.reads("#banner section"), []);
	await announces("Page 5");
	await ann.sees("The host says: Page 5");
	await announces("Long words. ".repeat(25));
	await tess.fills("Tell everyone", "More words. ".repeat(25));
	await tess.presses("Pause");
	await board.sees("More words.");
	const [bulletin] = await board.measures("#bulletin");
	assert.ok(bulletin.height < 200, `the longest words take ${bulletin.height} px of the board`);
	await board.takesPicture("long-board");
	await tess.presses("Take it down");
	await ann.seesNoButton("Dismiss");
});

test("from the chat the host removes a line and mutes its speaker, and hiding outlasts a reload", async (t) => {
	const server = await TestServer.start(t);
	const [ann, ben] = [await server.player("Ann", LAPTOP), await server.player("Ben", LAPTOP)];
	const tess = await server.openHostPage(LAPTOP);
	for (const line of ["hello", "you smell"]) await ann.says(line);
	await tess.presses("Read the chat");
	await tess.sees("you smell");
	await tess.takesPicture("host-chat");
	await tess.pressesIn("#chat li:first-child", "Remove");
	await ben.says("thanks");
	await ben.sees("thanks", "#log");
	await ann.sees("thanks", "#log");
	for (const user of [ann, ben]) assert.deepEqual(await user.reads("#log .chat > bdi"), ["hello", "thanks"]);

	await ben.pressesIn("#log", "Ann");
	await ben.presses("Hide their chat");
	await ben.reloads();
	await ben.sees("Welcome");
	await ann.says("again");
	await tess.sees("again");
	await ben.says("peace");
	await ben.sees("peace", "#log");
	assert.deepEqual(await ben.reads("#log .chat > bdi"), ["peace"]);
	await tess.sees("peace");
	await tess.pressesIn("#chat li:last-child", "Ann");
	await tess.presses("Mute");
	await ann.sees("The host has muted you");

	await tess.pressesBox("New names");
	await tess.sees("The room is closed to new names.");
	await (await server.openPage(PHONE)).enters("Late");
	await tess.sees("New names are off, which has turned away a name.");
	await tess.presses("Look");
	await tess.sees("Late", "#sheet");
});

test("two lessons on different dates, with a pause in a tournament, come to one file", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--class", "Period 3");
	const [tess, emma] = [await server.openHostPage(LAPTOP), await server.player("Emma", PHONE)];
	await tess.presses("Add a class list");
	await tess.fills("Names", "Emma Stone\nJosé García\nDi Ng");
	await tess.presses("Check the list", "Use this list");
	for (const rival of ["José", "Zed"]) {
		// The game is won by the first roll that is not a 1, which needs no press.
		await tess.picks("Game", "Pig, in rounds");
		await tess.fills("Target", "1");
		await tess.fills("Rounds", "2", "#tournament");
		await tess.presses("Open sign-up");
		await emma.presses("Sign up");
		await crowd(server, [rival]);
		await tess.sees("Signed up: 2.");
		await tess.presses("Start", "Yes, start");
		await emma.sees("The next round is in");
		await tess.presses("Pause");
		await emma.sees("Paused", "#pause");
		await tess.presses("Go on");
		await tess.sees(/It is over/, "#tournament");
		if (rival === "José") server.goesBackADay();
	}
	await tess.presses("Report", "All time");
	await tess.sees("Report: all time");
	await tess.checksLegibility("the report");
	await tess.takesPicture("report");
	const { name, text } = await tess.downloads("Download as CSV");
	const rows = text
		.trim()
		.split("\r\n")
		.map((row) => row.split(",").slice(0, 5).join(" "));
	assert.equal(name, "Period 3 report all time.csv");
	assert.match(text, /^Emma Stone,.*"(1st|2nd) of 2, (1st|2nd) of 2"/m);
	assert.deepEqual(rows.slice(1), [
		"Emma Stone Emma yes 2 4",
		"José García José yes 1 2",
		"Di Ng  yes 0 0",
		"Zed Zed no 1 2",
	]);
	assert.match((await tess.downloads("Download as a workbook")).text, /^PK.*xl\/workbook\.xml/s);
	await tess.presses("Today");
	await tess.sees(/Report: \d/);
	await tess.pressesIn("#report", "Emma Stone");
	await tess.sees("with Zed");
	assert.equal((await tess.reads("#games li")).length, 2);
	await tess.takesPicture("report-student");
});
