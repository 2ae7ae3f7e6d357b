import { test } from "node:test";
import { PHONE, PROJECTOR, TestServer } from "./server.js";

test("a phone signs up for a tournament, is seated against a terminal, and tops the board", async (t) => {
	const server = await TestServer.start(t);
	const [ann, board] = [await server.player("Ann", PHONE), await server.openPage(PROJECTOR, "/board")];
	const tess = server.terminal("Tess", "--admin");
	tess.types("/open-tournament 100 1", "/tournament join");
	await ann.sees("Signed up: 1");
	await ann.presses("Sign up");
	await ann.sees("You are in. Signed up: 2");
	await board.sees("Pig to 100, 1 round: signing up");
	await board.sees("Ann", "#ranks");

	tess.types("/start-tournament");
	await ann.sees("Tess", "#seats");
	await board.sees("round 1 of 1");
	await board.sees("0–0", "#tables");
	await ann.page.reload();
	await ann.sees("Tess", "#seats");
	tess.types("/leave");
	await ann.sees("Ann wins by forfeit.", "#banner");
	await ann.sees("finished after round 1", "#tournament");
	await ann.presses("All places and tie-breaks");
	await ann.page
		.locator("#sheet")
		.getByRole("row", { name: /^1 Ann 1/ })
		.waitFor();
	await board.page.getByRole("row", { name: "1 Ann 1", exact: true }).waitFor();
});

test("a phone that is still at its last game reviews it, signs up, and is fetched", async (t) => {
	const server = await TestServer.start(t, "--draws", "3,4");
	const [ann, board] = [await server.player("Ann", PHONE), await server.openPage(PROJECTOR, "/board")];
	const tess = server.terminal("Tess", "--admin");
	await ann.presses(/Craps/);
	await ann.page.getByLabel("Seats").selectOption("1");
	await ann.presses("Open the table");
	await ann.stakes("Bet", "5");
	await ann.presses("Review");
	await ann.sees("You won by luck.", "#sheet");
	await ann.presses("Close");

	tess.types("/open-tournament 100 1", "/tournament join");
	await ann.presses("Sign up");
	await board.sees("Signed up: 2");
	tess.types("/start-tournament");
	await ann.sees("Tess", "#seats");
});
