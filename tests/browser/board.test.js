import assert from "node:assert/strict";
import { test } from "node:test";
import { PROJECTOR } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("the board asks for the password, and then shows the link and the public tables", async (t) => {
	const server = await TestServer.start(t, "--password", "owl", "--room", "Maths 2");
	await server.terminal("Ann", "--password", "owl", "craps").sees("Table ");
	await server.terminal("Ben", "--password", "owl", "craps", "--private").sees("Table ");
	const board = await server.openPage(PROJECTOR, "/board");
	await board.fills("password", "cat");
	await board.presses("Show");
	await board.sees("That is not the room's password.");
	assert.doesNotMatch(await board.source(), /Maths|Ann/);

	await board.fills("password", "owl");
	await board.presses("Show");
	await board.sees("Ann", "#tables");
	await board.reloads();
	await board.sees("Ann", "#tables");
	await board.sees(server.link);
	assert.equal(await board.scans("#qr"), server.link);
	assert.doesNotMatch(await board.source(), /Ben/);

	await server.kill();
	await server.launch();
	await server.terminal("Cy", "--password", "owl", "craps").sees("Table ");
	await board.sees("Cy", "#tables");
});
