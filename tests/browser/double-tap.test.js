// One gesture makes one move. The page's clock is in the test's hands, so every gap is exact.

import assert from "node:assert/strict";
import { test } from "node:test";
import { stopClock, waits } from "./harness/clock.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

const GAPS_MS = [60, 200, 350];
const TWOS = Array(60).fill(2).join(",");

/** Gives a way to touch the place where a button is now. @param {User} user @param {string} name */
async function placeOf(user, name) {
	const {
		x = 0,
		y = 0,
		width = 0,
		height = 0,
	} = (await user.page.getByRole("button", { name, exact: true }).boundingBox()) ?? {};
	return () => user.page.touchscreen.tap(x + width / 2, y + height / 2);
}

test("a double tap rolls once, and two rolls a second are both taken", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", TWOS);
	const ann = await server.player("Ann", PHONE);
	await ann.opens(/Pig/, { Against: "hold20" });
	await stopClock(ann);
	const roll = await placeOf(ann, "Roll");
	let total = 2;
	for (const gap of GAPS_MS) {
		await waits(ann, 500);
		await roll();
		total += 2;
		await ann.sees(`turn ${total})`);
		await waits(ann, gap);
		await roll();
	}
	for (let count = 0; count < 6; count++) {
		await waits(ann, 500);
		await roll();
		total += 2;
		await ann.sees(`turn ${total})`);
	}
	await waits(ann, 500);
	await ann.presses("Hold");
	await ann.sees("Ann holds: score 20.");
});

test("a key that bounces takes one card, and a second Enter places no bet", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "2,3,4,10,10");
	const ann = await server.player("Ann", LAPTOP);
	await ann.opens(/TwentyOne/, { "A match": false, Seats: "1" });
	await stopClock(ann);
	/** @param {string} key @param {string} next @param {string} again */
	const bounces = async (key, next, again = key) => {
		await waits(ann, 1000);
		await ann.tab.pressKey(key);
		await ann.sees(next, "#log");
		await waits(ann, 350);
		await ann.tab.pressKey(again);
	};
	await bounces("Enter", "Ann brings $100.00");
	await waits(ann, 1000);
	await ann.types("7");
	await bounces("Enter", "Ann bets $7.00.", "y");
	await bounces("y", "Ann draws 3: total 5.");
	await bounces("n", "Ann stands on 5.");
});

test(
	"a double tap signs up and does not withdraw, and opens a sheet and does not close it",
	CHROMIUM_ONLY,
	async (t) => {
		const server = await TestServer.start(t);
		const ann = await server.player("Ann", PHONE);
		const tess = server.terminal("Tess", "--admin");
		tess.types("/open-tournament 100 1");
		await ann.sees("Signed up: 0");
		await stopClock(ann);
		for (const [name, result] of [
			["Sign up", "You are in."],
			["Standings", "No games have been finished yet."],
		]) {
			const tap = await placeOf(ann, name);
			await waits(ann, 1000);
			await tap();
			await ann.sees(result);
			await waits(ann, 350);
			await tap();
			await waits(ann, 3000);
			await ann.sees(result);
		}
		tess.types("/tournament");
		assert.match(await tess.sees("Signed up (1)"), /Ann/);
	},
);

test("a finger that was on its way down does not answer a question that has just come", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "2,3,4,5");
	const ann = await server.player("Ann", PHONE);
	const ben = server.terminal("Ben", "join", await ann.opens(/Pig/));
	await ann.sees("turn 2)");
	await stopClock(ann);
	const roll = await placeOf(ann, "Roll");
	await waits(ann, 1000);
	await ann.presses("Hold");
	await ben.sees("Ben rolls 3");
	await waits(ann, 2000);
	ben.types("h");
	await ann.sees("Ben holds");
	await waits(ann, 750);
	await ann.sees("turn 4)");
	await waits(ann, 100);
	await roll();
	await waits(ann, 1000);
	await ann.presses("Hold");
	await ben.sees("Ann holds: score 6.");
});
