import assert from "node:assert/strict";
import { test } from "node:test";
import { PROJECTOR, Room } from "./room.js";

test("the board asks for the password, and then shows the link and the public tables", async (t) => {
	const room = await Room.open(t, "--password", "owl", "--room", "Maths 2");
	await room.terminal("Ann", "--password", "owl", "craps").sees("Table ");
	await room.terminal("Ben", "--password", "owl", "craps", "--private").sees("Table ");
	const board = await room.visit(PROJECTOR, "/board");
	await board.fills("password", "cat");
	await board.presses("Show");
	await board.sees("That is not the room's password.");
	assert.doesNotMatch(await board.page.content(), /Maths|Ann/);

	await board.fills("password", "owl");
	await board.presses("Show");
	await board.sees("Ann", "#tables");
	await board.sees(room.link);
	assert.equal(await board.scans("#qr"), room.link);
	assert.doesNotMatch(await board.page.content(), /Ben/);

	await room.kill();
	await room.start();
	await room.terminal("Cy", "--password", "owl", "craps").sees("Table ");
	await board.sees("Cy", "#tables");
});
