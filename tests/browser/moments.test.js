// Faces, results, reactions and sound.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

const SIZES = [PHONE.viewport, { width: 390, height: 750 }, { width: 780, height: 360 }, LAPTOP.viewport];

/** Waits for a face, such as `blue fox`. @param {User} user @param {string} face @param {string} within */
const seesFace = (user, face, within) => user.sees(/./, `${within} .${face.replace(" ", ".")} + bdi`);

/** Counts the notes that the page plays from now on. @param {User} user */
async function listensTo(user) {
	await user.tab.evaluate(() => {
		const { start } = OscillatorNode.prototype;
		OscillatorNode.prototype.start = function (when) {
			Reflect.set(window, "notes", Reflect.get(window, "notes") + 1);
			start.call(this, when);
		};
		Reflect.set(window, "notes", 0);
	});
	return () => user.tab.evaluate(() => [Reflect.get(window, "notes"), Reflect.set(window, "notes", 0)][0]);
}

test("a face is the same on the page as in a terminal, and one press changes it everywhere", async (t) => {
	const server = await TestServer.start(t, "--draws", "6");
	const ann = await server.player("Ann", PHONE);
	const ben = server.terminal("Ben", "pig", "--target", "20");
	await seesFace(ann, "yellow owl", "#people");
	// The next face shows that the two agree on the first.
	ben.types("/face");
	await ben.sees("Your face is now the green cat.");
	await seesFace(ann, "green cat", "#tables");

	const board = await server.openPage(LAPTOP, "/board");
	await ann.pressesIn("#tables", "Join");
	await ann.presses("Ann", "dragon");
	await ann.sees("You are the orange dragon");
	await ann.presses("blue");
	await seesFace(board, "blue dragon", "#tables");
	await ann.reloads();
	await seesFace(ann, "blue dragon", "nav");
});

test(
	"a win, a loss and a bust differ in words and colour with no motion, and cover nothing",
	CHROMIUM_ONLY,
	async (t) => {
		const server = await TestServer.start(t, "--draws", "10,5,9,10,11,10,8,10,7,10,9");
		const ann = await server.player("Ann", { ...PHONE, reducedMotion: "reduce" });
		await ann.opens(/TwentyOne/, { "A match": false, Seats: "1" });
		const felts = new Set();
		for (const [title, ...presses] of [
			["Bust!", "Bring $100", "Bet $10", "Hit", "Hit"],
			["You win $10!", "Yes", "Bet $10", "Hit"],
			["You lose $10", "Yes", "Bet $10", "Hit", "Stand"],
		]) {
			await ann.presses(...presses);
			await ann.sees(title, "#moment");
			await ann.sees("Play again?", "#dock");
			felts.add(await ann.page.locator("#felt").evaluate((it) => getComputedStyle(it).backgroundImage));
			await ann.checksLegibility(title);
			await fillsTheScreen(ann, title, ".seat .card", 40);
		}
		assert.equal(felts.size, 3);
		await ann.presses("No");
		await ann.sees("You finished $10.00 down.", "#banner");
		await ann.seesNo("cashes out", "#banner");
	},
);

/** @param {User} user @param {number} width @param {number} height @param {string} whole */
async function fitsIn(user, width, height, whole) {
	await user.page.setViewportSize({ width, height });
	const [box] = await user.measures(whole);
	assert(box.height <= height, `${box.height} px at ${width}x${height}`);
}

/** At each size, the table needs no scrolling and its pieces are large. @param {User} user @param {string} stop @param {string} piece @param {number} least */
async function fillsTheScreen(user, stop, piece, least) {
	for (const size of SIZES) {
		await fitsIn(user, size.width, size.height, "#stage");
		const [{ width }] = await user.measures(piece);
		assert(width >= least, `${stop} at ${size.width}: ${width}`);
	}
}

test("at Pig the rolls stay in sight, a 1 takes them, and the pieces fill the screen", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6,6,6,2,6,5,1,4,3,1,6,6,6,6");
	const ann = await server.player("Ann", { ...PHONE, reducedMotion: "reduce" });
	const ben = server.terminal("Ben", "join", await ann.opens(/Pig/, { "Target score": "20" }));
	await ann.presses("Roll", "Roll");
	await ann.seesPicture("This turn: 6, 6, 6");
	await ann.sees("18", "#pot.high");
	await ann.checksLegibility("a big turn");
	await fillsTheScreen(ann, "a big turn", ".dice .die", 70);
	await ann.presses("Roll");
	await ann.sees("You win!", "#moment");
	await fillsTheScreen(ann, "a win", "#hero .avatar", 70);
	ben.types("y", "r", "r");
	await ann.presses("Yes");
	await ann.sees("A 1! Ben loses 11", "#moment");
	await ann.presses("Roll", "Roll");
	await ann.sees("A 1! You lose 7", "#moment");
	ben.types("r", "r", "r");
	await ann.sees(/^You lose$/, "#moment");
	await ann.seesNo(/./, ".feat");
});

test("a match for four needs no scrolling on a phone on its side, or a short laptop", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "10,10,11,11,11,10,8,".repeat(3).slice(0, -1));
	const ann = await server.player("Ann", { ...PHONE, reducedMotion: "reduce" });
	const code = await ann.opens(/TwentyOne/, { Rounds: "3" });
	for (const name of ["Ben", "Chloe", "Dmitri"])
		server.terminal(name, "join", code).types("11.11", "n", "5", "n", "5", "n");
	await ann.presses("Bet $10", "Stand");
	await ann.sees("Bet (you have $110.00)");
	await fitsIn(ann, 667, 375, "#stage");
	await ann.presses("Bet $10", "Stand", "Bet $10");
	await ann.seesButton("Stand");
	await fitsIn(ann, 667, 375, "#stage");
	await ann.presses("Stand");
	await ann.sees("Play again?", "#dock");
	await fitsIn(ann, 1280, 620, "body");
});

test("nor does a win with a queue, a streak and a personal best", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6,6,1,6,6");
	const ann = await server.player("Ann", { ...PHONE, reducedMotion: "reduce" });
	const code = await ann.opens(/Pig/, { "Target score": "10", "Winner stays": true });
	server.terminal("Ben", "join", code).types("y");
	await ann.seesButton("Roll");
	server.terminal("Chloe", "join", code);
	await ann.sees("Chloe", "#queue");
	await ann.presses("Roll", "Yes", "Roll");
	await ann.sees("2 wins!", ".feat");
	await ann.sees("Play again?", "#dock");
	await fitsIn(ann, 667, 375, "#stage");
	await fitsIn(ann, 1366, 650, "body");
});

test("a personal best is shown with the result, and again at the ending", async (t) => {
	const server = await TestServer.start(t, "--draws", "6,6,6,6,6,6");
	const ann = await server.player("Ann", PHONE);
	await ann.presses(/Pig/);
	await ann.picks("Against", "hold20");
	await ann.sees("It rolls on until its turn is worth 20.");
	await ann.fills("Target score", "5");
	await ann.presses("Open the table", "Yes");
	await ann.sees("Your longest streak yet: 2 wins!", "#felt");
	await ann.sees("against the Daring computer", "#log");
	assert.doesNotMatch(await ann.source(), /hold20/);
	await ann.presses("No");
	await ann.sees("Your longest streak yet: 2 wins!", "#banner");
});

test("a watcher's reaction covers no button, and can be hidden, muted or paused", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const [ann, tess] = [await server.player("Ann", PHONE), server.terminal("Tess", "--admin")];
	const code = await ann.opens(/Craps/);
	const ben = await server.player("Ben", LAPTOP);
	await ben.presses("Watch", "Clap");
	await ann.sees("Ben", "#bubbles");
	const [[bubble], buttons] = [await ann.measures("#bubbles"), await ann.measures("#table button")];
	assert(buttons.every(({ top, bottom }) => bottom <= bubble.top || top >= bubble.bottom));

	await ann.pressesIn("#log", "Ben");
	await ann.presses("Hide their chat");
	await ann.seesNo("Ben", "#bubbles");
	await ben.pressesKey("g");
	await ben.sees("groan", "#log");
	server.terminal("Cy", "watch", code).types("/react fire");
	await ann.sees("Cy", "#bubbles");
	assert.deepEqual(await ann.reads("#bubbles li"), ["Cy"]);

	tess.types("/mute Ben");
	await ben.sees("Clap", ":disabled");
	await ann.seesNo("Clap", ":disabled");
	tess.types("/pause");
	await ann.sees("Clap", ":disabled");
});

test("a device is silent until its sound is turned on, and while the host says so", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "5,6,5,6,5,6");
	const [ann, tess] = [await server.player("Ann", LAPTOP), server.terminal("Tess", "--admin")];
	const board = await server.openPage(LAPTOP, "/board");
	await board.presses("Turn sound on");
	const [notes, notesOfTheBoard] = [await listensTo(ann), await listensTo(board)];
	const notesOfARound = async (/** @type {string[]} */ ...presses) => {
		await ann.presses(...presses, "Bet $10");
		await ann.sees("Play again?", "#dock");
		return notes();
	};
	await ann.opens(/Craps/, { Seats: "1" });
	assert.equal(await notesOfARound(), 0);
	await ann.presses("Sound", "Yes");
	await notes();
	assert.ok((await notesOfARound()) > 0);
	server.terminal("Ben");
	await board.sees("3 here");
	assert.ok((await notesOfTheBoard()) > 0);

	tess.types("/sound off");
	await board.seesNoButton("Turn sound off");
	assert.equal(await notesOfARound("Yes"), 0);
});

test("whoever invited is told of a no, and one press to Pig keeps the group's target", async (t) => {
	const server = await TestServer.start(t, "--draws", "6");
	const ann = await server.player("Ann", PHONE);
	const ben = await server.player("Ben", PHONE, `/t/${await ann.opens(/Pig/, { "Target score": "5" })}`);
	await ann.presses("Craps");
	await ben.presses("No thanks");
	await ann.sees("Ben says no to the invitation.");
	await ben.pressesIn("#tables", "Join");
	await ben.presses("Bet $10");
	await ann.presses("Bet $10", "No", "Pig");
	await ann.sees("Pig 5", "#title");
});
