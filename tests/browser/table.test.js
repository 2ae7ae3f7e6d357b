// What goes on around a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { Program } from "./harness/program.js";
import { TestServer } from "./harness/server.js";

test("a phone has thumb-sized buttons, and gets a hint, a review and a replay", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6,1,4,6");
	const ann = await server.player("Ann", PHONE);
	await ann.presses(/Pig/);
	await ann.picks("Against", "perfect");
	await ann.fills("Target score", "10");
	await ann.presses("Open the table");
	await ann.seesButton("Hold");
	for (const { right, bottom, width, height } of await ann.measures("#table button, nav button")) {
		assert(!width || (width >= 44 && height >= 44 && right <= 360 && bottom <= 640), `${width} by ${height}`);
	}
	await ann.presses("Hint");
	await ann.sees(/^(Roll|Hold)\b/, "#hint");
	await ann.seesNo("%", "#hint");
	await ann.touches(/^(Roll|Hold)\b.*\.$/);
	await ann.sees("%", "#hint");
	await ann.presses("Leave");
	await ann.sees("You forfeit this game.");
	await ann.presses("Stay", "Hold", "No", "Review");
	await ann.seesPicture("Chart of your chance to win");
	await ann.presses("Close", "Ann", "Your games");
	await ann.sees("won 10 to 0");
	await ann.presses("Replay");
	await ann.sees("Computer rolls 1: turn lost.", "#sheet");
});

test("a private table is reached by its QR code, and its opener moves everyone on", async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", LAPTOP);
	const code = await ann.opens(/Craps/, { Private: true });
	const link = await ann.scans("#centre .qr");
	assert.equal(link, `${server.link}/t/${code}`);
	const ben = await server.player("Ben", PHONE, new URL(link).pathname);
	await ann.sees("2 of 4 seated");

	await ben.says("first");
	await ann.presses("Ben", "Hide their chat");
	await ben.says("second");
	await ben.sees("second", "#log");
	await ann.says("third");
	await ann.sees("third", "#log");
	assert.doesNotMatch(`${await ann.reads("#log")}`, /second/);

	await ann.presses("More", "TwentyOne");
	await ann.pressesBox("A match");
	await ann.presses("Open the table");
	await ben.presses("Join them");
	await ben.sees("TwentyOne", "#title");
	await ann.presses("More", "Remove Ben");
	await ben.sees("Ben is removed from the table.", "#banner");
});

test("a removed player is not offered that table again", async (t) => {
	const server = await TestServer.start(t);
	const [ann, ben] = [await server.player("Ann", LAPTOP), await server.player("Ben", PHONE)];
	const code = await ann.opens(/Craps/);
	await ben.seesButton("Join", "#tables");
	await ben.visits(`${server.link}/t/${code}`);
	await ann.presses("More", "Remove Ben");
	await ben.sees("Ben is removed from the table.", "#banner");
	// The list is drawn before the people are, so it is up to date once Ann is among them.
	await ben.sees(code, "#people");
	await ben.sees("No tables yet.");
});

test("the opener starts early, goes broke and buys in again", async (t) => {
	const server = await TestServer.start(t, "--draws", "5,10,10");
	const ann = await server.player("Ann", LAPTOP);
	const ben = server.terminal("Ben", "join", await ann.opens(/TwentyOne/, { "A match": false }));
	ben.types("50", "skip");
	await ann.sees("2 of 4 seated");
	await ann.presses("Start now", "$20", "Bring $20");
	await ann.stakes("Bet (you have $20.00)", "20");
	await ann.presses("Stand", "Rebuy", "$500", "Bring $500");
	await ben.sees("Ann brings $500.00 to the table.");
});

test("a review is not offered to someone who left before any result", async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	await ann.presses(/Craps/, "Open the table", "Start now");
	await ann.sees("Ann has the dice");
	await ann.presses("Leave");
	await ann.sees("Ann leaves.", "#banner");
	await ann.presses("Standings");
	// Replies come in order, so the page has heard by now that there is no review.
	await ann.sees("No games have been finished yet.");
	await ann.presses("Close");
	await ann.seesNoButton("Review");
});

test("a leaver's seat never shows a figure that the server did not give", async (t) => {
	const server = await TestServer.start(t, "--draws", "5,6,5,6");
	const ann = await server.player("Ann", PHONE);
	await ann.presses(/Craps/, "Open the table");
	const ben = await server.player("Ben", PHONE, `/t/${await ann.tableCode()}`);
	await ann.sees("2 of 4 seated");
	await ann.presses("Start now", "$10", "Bet $10");
	await ben.presses("$5", "Bet $5");
	await ann.presses("Yes");
	await ben.presses("Yes", "$5", "Bet $5", "Leave", "Leave the table");
	await ann.sees("left", "#seats");
	const shown = await ann.records(".purse > :first-child");
	await ann.presses("Leave");
	await ann.sees("You finished $10.00 ahead.", "#banner");
	assert.deepEqual((await shown()).filter(Boolean), ["Net +$10", "Net +$5"]);
});

// It needs no browser, so once is enough.
test("the Python script in the docs plays a game", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6,6,6,6,1,6,6,6,6,1,2");
	const script = fileURLToPath(new URL("../../docs/web_player.py", import.meta.url));
	const python = new Program(process.env.PYTHON ?? "python3", [script, `127.0.0.1:${server.port}`]);
	t.after(() => python.kill());
	await python.sees("wins 50 to 0.");
	await python.sees("The table closes.");
});
