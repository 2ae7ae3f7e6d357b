import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE, PROJECTOR } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("the ladder is on a phone, the board and the host's page, where it is downloaded and closed", async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	await ann.presses("Bot ladder");
	await ann.sees(/parlor --server \S+:\d+ submit my_bot.py/, "#sheet");
	await ann.presses("Close");
	await ann.presses("Ann");
	const code = await ann.readsTheCode();
	await ann.presses("Close", "Bot ladder");
	await server.terminal("Ann", "--pin", code, "submit", "hold10").sees("You are 1st of 1.");
	await server.terminal("Ben", "submit", "hold20").sees("You are 1st of 2.");
	await server.terminal("Ann", "--pin", code, "submit", "hold10").sees("You are 2nd of 2");

	await ann.sees("You are 2nd of 2, as you were before this attempt.", "#sheet");
	await ann.sees("You lose to Ben.", "#sheet");
	assert.equal((await ann.source()).match(/class="attempt"/g)?.length, 2);
	await ann.checksLegibility("ladder");
	await ann.takesPicture("ladder-phone");
	await ann.presses("Close");

	const board = await server.openPage(PROJECTOR, "/board");
	await board.sees("Ben", "#ladder");
	await board.sees("(perfect)", "#ladder");
	await board.takesPicture("ladder-board");

	const host = await server.openHostPage(LAPTOP);
	if (!CHROMIUM_ONLY.skip) assert.match((await host.downloads("Download the ladder")).text, /1,Ben,0\.69/);
	await host.presses("Close it");
	await ann.sees("The ladder is closed");
	await host.presses("Start afresh", "Yes, start afresh");
	await host.sees("The ladder has no bots.", "#ladder");
	await board.sees("Here: 1");
});
