// The longest names and the largest sums, on the smallest phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE, SMALL_PHONE } from "./harness/engine.js";
import { layoutFaults } from "./harness/layout.js";
import { PATIENT, TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

const NAMES = ["Wolfeschlegelsteinha", "Bartholomew Kuznetso", "MMMMMWWWWWMMMMMWWWWW", "Chandrasekharendrann"];

/** @param {User} user @param {string} stop */
async function fits(user, stop, selector = "body") {
	for (const { viewport } of [LAPTOP, PHONE, SMALL_PHONE]) {
		await user.page.setViewportSize(viewport);
		await user.tab.evaluate(() => scrollTo(0, document.getElementById("table")?.parentElement?.offsetTop ?? 0));
		await user.takesPicture(`${stop}-${viewport.width}`);
		assert.deepEqual(await user.tab.evaluate(layoutFaults, selector), [], `${stop} at ${viewport.width} px`);
		await user.checksLegibility(stop);
	}
}

/** What is left of a screen by a phone's own bars varies, so these are many. */
const SCREENS = [375, 390, 412].flatMap((width) =>
	[553, 600, 664, 705, 720, 760, 833, 900].map((height) => ({ width, height })),
);

/** A bet is chosen by the others' banks, so the dock must cover none. @param {User} user @param {string} stop */
async function showsEverySeat(user, stop) {
	const covered = [];
	for (const { width, height } of SCREENS) {
		await user.page.setViewportSize({ width, height });
		// A short screen scrolls the header away as a table opens.
		await user.tab.evaluate(() => document.querySelector(innerHeight <= 704 ? "#stage" : "header")?.scrollIntoView());
		const [seats, dock] = await user.measures("#seats, #dock");
		await user.takesPicture(`${stop}-${width}x${height}`);
		if (seats.bottom > dock.top) covered.push(`${Math.round(seats.bottom - dock.top)} px at ${width}x${height}`);
	}
	assert.deepEqual(covered, [], stop);
}

/** @param {TestServer} server */
const smallPhone = (server) => server.player(NAMES[0], { ...SMALL_PHONE, reducedMotion: "reduce" });

test("TwentyOne fits with four seats, millions and eight dealer's cards", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "2,2,3,2,10,10,10,10,2,2,2,2,2,2,2,10");
	const ann = await smallPhone(server);
	const code = await ann.opens(/TwentyOne/, { "A match": false });
	const others = NAMES.slice(1, 3).map((name) => server.terminal(name, "join", code));
	await ann.sees("3 of 4 seated");
	await fits(ann, "waiting");
	others.push(server.terminal(NAMES[3], "join", code));
	for (const other of others) other.types("1000000", "1000000", "n");
	await ann.stakes("Starting money", "1000000");
	await ann.sees("Bet (you have $1,000,000.00)");
	await fits(ann, "betting");
	await ann.stakes("Bet", "999999.99");
	await ann.presses("Hit", "Hit", "Hit", "Hit", "Stand");
	await ann.sees("Play again?", "#dock");
	await ann.seesPicture("Cards 2, 2, 2, 2, 2, 2, 2, 10: total 24");
	await fits(ann, "settled");
	await ann.presses("Yes");
	for (const other of others) other.types("y");
	await ann.seesButton("Bet $999,999.99");
	await fits(ann, "betting-again");
	await ann.presses("More");
	await fits(ann, "more", "#sheet");
	await ann.presses("Close", "Leave");
	await ann.sees("ahead", "#banner");
	await ann.sees(NAMES[3], "#tables");
	await fits(ann, "lobby");
});

test("a tournament's call, match and places fit with the same names", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", `${"10,10,11,11,11,10,8,".repeat(2)}2`, ...PATIENT);
	const [ann, tess] = [await smallPhone(server), server.terminal("Tess", "--admin")];
	tess.types("/open-tournament twentyone 1 2");
	await ann.presses("Sign up");
	const others = NAMES.slice(1).map((name) => server.terminal(name, "tournament", "join"));
	await ann.sees("Signed up: 4");
	await ann.opens(/Pig/, { Against: "hold20" });
	tess.types("/start-tournament");
	await ann.sees("Go to your game within", "#entry");
	await fits(ann, "called");
	await ann.presses("Go to your game");
	for (const other of others) await other.sees("Round 1 of 2.").then(() => other.types("11.11", "n", "5"));
	await ann.presses("Bet $10", "Stand");
	await ann.sees("Round 2 of 2.", "#standing");
	await ann.seesButton("All in");
	await showsEverySeat(ann, "tournament-match");
	await fits(ann, "tournament-match");
	await ann.presses("Leave", "Leave the table");
	for (const other of others) other.types("n");
	await ann.sees("You forfeited your last game: you left the game.");
	await fits(ann, "tournament-over");
	await ann.presses("All places and tie-breaks");
	await fits(ann, "tournament-places", "#sheet");
});

test("a match, its podium and a queue fit with the same names", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", `${"10,10,11,11,11,10,8,".repeat(3)}2`);
	const ann = await smallPhone(server);
	const code = await ann.opens(/TwentyOne/, { Rounds: "3" });
	const others = NAMES.slice(1).map((name) => server.terminal(name, "join", code));
	for (const other of others) other.types("11.11", "n", "5", "n", "5", "n");
	await ann.sees("Round 1 of 3.", "#standing");
	await ann.presses("Bet $10", "Stand", "Bet $10", "Stand");
	await ann.sees("Round 3 of 3.", "#standing");
	await ann.sees("Bet (you have $120.00)");
	await showsEverySeat(ann, "last-round");
	await fits(ann, "last-round");
	await ann.presses("All in", "Bet $120", "Stand");
	await ann.sees("Play again?", "#dock");
	await fits(ann, "podium");
	await ann.presses("Pig");
	for (const other of others) {
		await other.sees("invites you");
		other.types("/accept");
	}
	await ann.sees(/./, "#queue li:nth-child(2)");
	await fits(ann, "queue");
	await ann.presses("Leave", "Leave the table");
	await ann.sees("With the same people", "#banner");
	await fits(ann, "together");
});

test("a rival's bank is in sight at the last bet of a match for two", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "10,10,11,10,8,".repeat(2).slice(0, -1));
	const ann = await smallPhone(server);
	server
		.terminal(NAMES[1], "join", await ann.opens(/TwentyOne/, { Rounds: "3", Seats: "2" }))
		.types("5", "n", "5", "n");
	await ann.presses("Bet $10", "Stand", "Bet $10", "Stand");
	await ann.sees("Bet (you have $120.00)");
	await showsEverySeat(ann, "last-of-two");
});

test("Craps and Pig fit with the same names", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "4,4,3,4");
	const ann = await smallPhone(server);
	const code = await ann.opens(/Craps/);
	const others = NAMES.slice(1).map((name) => server.terminal(name, "join", code));
	for (const other of others) other.types("1000000");
	await ann.sees(`${NAMES[3]} bets`, "#log");
	await ann.sees("Bet", "#prompt");
	await fits(ann, "craps-betting");
	await ann.stakes("Bet", "1000000");
	await ann.sees("Play again?", "#dock");
	await fits(ann, "craps-settled");
	await ann.presses("More", "Pig", "Open the table");
	await others[1].sees("invites you");
	others[1].types("/accept");
	await ann.presses("Roll");
	await ann.sees("turn 8)");
	await fits(ann, "pig");
});

test("a tag breaks no word of a name, and the two tracks start and finish level", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6");
	const ann = await server.player("Christopher Mwangomo", SMALL_PHONE);
	server.terminal("Al", "join", await ann.opens(/Pig/));
	await ann.sees("Roll or hold?");
	const linesOfTheFirstWord = await ann.page.locator(".seat.you bdi").evaluate((name) => {
		const word = new Range();
		word.selectNodeContents(name);
		word.setEnd(/** @type {Node} */ (name.firstChild), "Christopher".length);
		return word.getClientRects().length;
	});
	assert.equal(linesOfTheFirstWord, 1);
	const ends = (await ann.measures(".track")).map(({ left, right }) => [left, right]);
	assert.deepEqual(ends, [ends[0], ends[0]]);
});

test("a table's link is copied with no clipboard API", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	assert.equal(await ann.page.evaluate("navigator.clipboard"), undefined);
	const code = await ann.opens(/Craps/);
	await ann.presses("Copy link");
	await ann.sees("Copied");
	await ann.page.locator("#line").press("Control+V");
	assert.equal(await ann.page.locator("#line").inputValue(), `${server.link}/t/${code}`);
});
