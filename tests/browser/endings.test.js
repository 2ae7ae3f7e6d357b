// What is offered works, and every ending says how it ended.

import assert from "node:assert/strict";
import { test } from "node:test";
import { stopClock, waits } from "./harness/clock.js";
import { CHROMIUM_ONLY, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("someone who loses everything alone is never offered a rebuy, and opens the same table again", async (t) => {
	const server = await TestServer.start(t, "--draws", "5,10,10");
	const ann = await server.player("Ann", PHONE);
	const first = await ann.opens(/TwentyOne/, { "A match": false, Seats: "1" });
	const offered = await ann.records("#dock");
	await ann.presses("$20", "Bring $20");
	await ann.stakes("Bet", "20");
	await ann.presses("Stand");
	await ann.sees("You ran out of money, $20.00 down.", "#banner");
	const seen = (await offered()).join();
	assert(seen.includes("You lost $20.00.") && !seen.includes("Rebuy"), seen);
	await ann.presses("New TwentyOne table");
	await ann.sees("Starting money");
	await ann.seesNo("You ran out", "#banner");
	assert.notEqual(await ann.tableCode(), first);
});

test("the hand that closes a table stays in sight for four seconds", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "5,10,10");
	const ann = await server.player("Ann", PHONE);
	await ann.opens(/TwentyOne/, { "A match": false, Seats: "1" });
	await ann.presses("$20", "Bring $20");
	await ann.stakes("Bet", "20");
	await ann.seesButton("Stand");
	await stopClock(ann);
	await waits(ann, 1000);
	await ann.presses("Stand");
	const result = ann.page.locator("#dock").getByText("You lost $20.00.");
	for (let step = 0; step < 50 && !(await result.isVisible()); step++) await waits(ann, 100);
	await waits(ann, 4000);
	assert(await result.isVisible());
	await waits(ann, 2000);
	await ann.sees("You ran out of money", "#banner");
});

test("typing replaces a suggestion, and a suggestion is never more than the bank", async (t) => {
	const server = await TestServer.start(t, "--draws", "5,10,10,5,10,10");
	const ann = await server.player("Ann", PHONE);
	await ann.opens(/TwentyOne/, { "A match": false, Seats: "1" });
	await ann.seesButton("Bring $100");
	await ann.pressesBox("Starting money");
	await ann.types("20");
	await ann.presses("Bring");
	await ann.stakes("Bet (you have $20.00)", "15");
	await ann.presses("Stand", "Yes", "Bet $5");
	await ann.sees("Ann bets $5.00.");

	await ann.presses("Leave", "Leave the table", /^Pig/);
	await ann.pressesBox("Target score");
	await ann.types("20");
	await ann.presses("Open the table");
	await ann.sees(/Pig 20$/, "#title");
});

test("a leaver is promised the result of a bet, and is given it whether or not the page is open", async (t) => {
	const server = await TestServer.start(t, "--draws", "3,4,1,1");
	const ben = server.terminal("Ben", "craps", "--seats", "2");
	const code = await ben.tableCode();
	const ann = await server.player("Ann", PHONE, `/t/${code}`);
	await ann.presses("Bet $10", "Leave", "Leave the table");
	await ann.sees("You left $10.00 in play. The result will follow.", "#banner");
	ben.types("1");
	await ann.sees(`The bet that you left at table ${code} won $10.00.`, "#banner");
	await ann.seesNo("will follow", "#banner");

	await ann.visits(`${server.link}/t/${code}`);
	await ann.sees("Waiting for Ben");
	ben.types("y");
	await ann.presses("Bet $10", "Leave", "Leave the table");
	await ann.sees("will follow", "#banner");
	await ann.presses("Standings", "Close");
	await ann.seesNoButton("Review");
	await ann.visits("about:blank");
	ben.types("1");
	await ben.sees("Ann loses $10.00.");
	await ann.visits(server.link);
	await ann.sees(`The bet that you left at table ${code} lost $10.00.`, "#banner");
});
