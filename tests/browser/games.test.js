// Each game, between a browser and a terminal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

// Any test fails if its page throws, or loads a file that is not served.
test("every game that the server offers has a picture in the lobby", async (t) => {
	const ann = await (await TestServer.start(t)).player("Ann", PHONE);
	const parts = await ann.tab.evaluate(() =>
		Array.from(document.querySelectorAll("#games .art"), (art) => art.childElementCount),
	);
	assert.ok(parts.length >= 3 && !parts.includes(0), `${parts}`);
});

test("TwentyOne goes on after a reload in mid-hand", async (t) => {
	const server = await TestServer.start(t, "--draws", "10,8,11,11,8,9,8,9");
	const ann = await server.player("Ann", PHONE);
	await ann.presses(/TwentyOne/);
	await ann.pressesBox("A match");
	await ann.picks("Seats", "2");
	await ann.pressesBox("Everyone bets at once");
	await ann.presses("Open the table");
	const ben = server.terminal("Ben", "join", await ann.tableCode());
	ben.types("50", "10", "y", "n", "y");

	await ann.stakes("Starting money", "1.000");
	await ann.sees("That is ambiguous");
	await ann.stakes("Starting money", "$20,00");
	await ann.stakes("Bet (you have $20.00)", "25");
	await ann.sees("You have $20.00; bet that or less.");
	await ann.stakes("Bet", "10");
	await ann.seesPicture("Cards 10: total 10");

	await ann.reloads();
	await ann.seesPicture("Cards 10: total 10");
	await ann.sees("Your turn. Another card?", "[aria-live]");
	await ann.presses("Hit");
	await ann.seesPicture("Cards 10, 8: total 18");
	await ann.presses("Stand");
	await ann.sees("Ann wins $10.00.");
	await ann.sees("Ben ties.");
	assert.deepEqual(await ann.reads(".faced"), ["dealer had 22", "dealer had 17"]);
	await ben.sees("Ann has $30.00.");
	await ann.presses("No");
	await ann.sees("You finished $10.00 ahead.", "#banner");
	assert.equal(new URL(await ann.address()).pathname, "/");
});

test("Pig is played by keyboard, and goes on after the server is killed", async (t) => {
	const server = await TestServer.start(t, "--draws", "6,5,1,4,6");
	const ann = await server.player("Ann", { ...LAPTOP, reducedMotion: "reduce" });
	await ann.pressesKey("2");
	await ann.fills("Target score", "1001");
	await ann.pressesKey("Enter");
	await ann.sees("The target must be a whole number from 1 to 1000.");
	await ann.fills("Target score", "20");
	await ann.pressesKey("Enter");
	const ben = server.terminal("Ben", "join", await ann.tableCode());
	await ann.sees("turn 6)");
	await ann.pressesKey("r");
	await ann.sees("turn 11)");

	await server.kill();
	await ann.sees("The room cannot be reached.");
	await server.launch();
	await ann.seesNo("The room cannot be reached.");
	await ben.sees("Connected again.");
	await ann.seesPicture("Die: 5");
	await ann.pressesKey("h");
	await ann.sees("Roll or hold? (you 11, Ben 0, turn 4)");
	await ann.pressesKey("r");
	await ann.sees("Ann wins 21 to 0.");
	await ben.sees("Ann wins 21 to 0.");
	const moves = () => matchMedia("(prefers-reduced-motion)").matches && document.getAnimations().length > 0;
	assert.equal(await ann.tab.evaluate(moves), false);
	ben.types("n");
	await ann.sees("You won 21 to 0, and Ben declined a rematch.", "#banner");
});

test("a match, Craps and Pig are played by keys alone, from the door to the review", async (t) => {
	const server = await TestServer.start(t, "--draws", "6,5,6,5,5,6");
	const ann = await server.openPage(LAPTOP);
	/** @param {string} words @param {string[]} keys */
	const onSeeing = async (words, ...keys) => {
		await ann.sees(words, "main, .sign-in, dialog");
		for (const key of keys) await ann.pressesKey(key);
	};
	await onSeeing("Your name", ..."Ann", "Enter");
	await onSeeing("Start a game", "3");
	await onSeeing("Open the table", "Enter");
	await onSeeing("Start now", "s");
	await onSeeing("Bet (you have $100.00)", "7", "Enter");
	await onSeeing("Another card?", "n");
	await onSeeing("Bet (you have $107.00)", "q");
	await onSeeing("Leave the table?", "y");

	await onSeeing("Start a game", "1");
	await onSeeing("Open the table", "Enter");
	await onSeeing("Start now", "s");
	await onSeeing("Sit out", "Enter");
	await onSeeing("You won $10.00.", "n");

	await onSeeing("$10.00 ahead", "2");

	await onSeeing("Open the table", "Enter");
	const ben = server.terminal("Ben", "join", await ann.tableCode());
	await onSeeing("Roll or hold?", "r");
	await onSeeing("Ann rolls 5", "h");
	await ben.sees("Ann holds: score 11.");
	ben.types("/leave");
	await onSeeing("You won by forfeit, since Ben left.");
	await ann.seesButton("Review", "#banner");
	await ann.pressesKey("v");
	await ann.sees("The figures");
});

test("Craps is joined by its link, and watched", async (t) => {
	const server = await TestServer.start(t, "--draws", "4,4,2,3,2,6");
	const ben = server.terminal("Ben", "craps", "--seats", "2");
	const code = await ben.tableCode();
	const ann = await server.player("Ann", PHONE, `/t/${code}`);
	await ann.fills("Bet", "12");
	const cy = await server.player("Cy", LAPTOP, `/t/${code.toLowerCase()}`);
	await cy.sees("You are watching. Waiting for Ben, Ann");
	await cy.reloads();
	await cy.sees("You are watching.");

	// What Ann has typed must outlast the news of Ben's bet.
	ben.types("5");
	await ann.sees("Ben bets $5.00.");
	await ann.presses("Bet");
	await cy.seesPicture("The point is 8");
	await ann.sees("Net +$12");
	await ben.sees("Ben rolls 2 + 6 = 8.");
	await ben.sees("Ann wins $12.00.");
	await cy.sees("Ben wins $5.00.");
});
