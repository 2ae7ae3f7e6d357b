// The projector through a whole tournament, at the smallest size and the usual one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { classList, crowd } from "./harness/crowd.js";
import { PROJECTOR } from "./harness/engine.js";
import { PATIENT, TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

const SMALL_PROJECTOR = { viewport: { width: 1024, height: 768 } };

/** The names in a list that can be read whole, and the size of their type in pixels. @param {User} board @param {string} id */
const legible = ({ tab }, id) =>
	tab.evaluate((id) => {
		const list = document.getElementById(id) ?? document.body;
		const box = list.getBoundingClientRect();
		const names = [...list.querySelectorAll("bdi")];
		const isWhole = (/** @type {Element} */ name) => {
			const { left, right, top, bottom } = name.getBoundingClientRect();
			const isInside = left >= box.left - 1 && right <= box.right + 1 && top >= box.top - 1 && bottom <= box.bottom + 1;
			return isInside && right <= innerWidth && bottom <= innerHeight && name.scrollWidth <= name.clientWidth;
		};
		const size = Math.min(...names.map((name) => Number.parseFloat(getComputedStyle(name).fontSize)));
		return { names: names.filter(isWhole).map((name) => `${name.textContent}`), size };
	}, id);

/** @param {User[]} boards @param {string} stop @param {string | RegExp} words */
async function show(boards, stop, words) {
	for (const [at, board] of boards.entries()) {
		await board.sees(words);
		await board.checksLegibility(stop);
		assert.match(`${await board.scans("#qr")}`, /^http/);
		await board.takesPicture(`board-${at}-${stop}`);
	}
}

/** @param {TestServer} server */
const projectors = (server) =>
	Promise.all([SMALL_PROJECTOR, PROJECTOR].map((it) => server.openPage({ ...it, reducedMotion: "reduce" }, "/board")));

test("the board shows who comes, live games, who is awaited, the leaders and a podium from third to first", async (t) => {
	// No game opens with a 1, so each waits for its first player. All the other dice are real.
	const server = await TestServer.start(t, "--draws", "2", ...PATIENT);
	const [names, boards, tess] = [classList(31), await projectors(server), server.terminal("Tess", "--admin")];
	const [small] = boards;
	await small.sees("Tess", "#crowd");
	tess.types("/open-tournament 20 2");
	await show(boards, "open", "Signed up: 0");
	const students = await crowd(server, names);
	await show(boards, "signed-up", "Signed up: 31");
	const signedUp = await legible(small, "crowd");
	assert.deepEqual(signedUp.names.sort(), [...names].sort());
	assert(signedUp.size >= 20, `${signedUp.size} px`);

	tess.types("/start-tournament");
	await small.sees(/^\d+ at risk$/, "#games > :nth-child(4)");
	const [late, ...others] = (await legible(small, "games")).names;
	assert.equal(others.length, 7);
	await students.drop([late]);
	await students.play(true);
	await small.sees(/^\(not connected, \d+\ss left\)$/, "#awaited");
	await small.sees(late, "#awaited");
	await show(boards, "last-game", "Games still going: 1.");

	tess.types(`/ban ${late}`);
	await show(boards, "break", /^The next round is in \d+\ss\.$/);
	assert.match((await small.reads("#results li"))[0], /^.+ beat .+, 2\d to 1?\d$/);

	await small.sees("And the winners are…");
	/** @type {string[][]} */
	const stages = [];
	for (let isOver = false; !isOver; ) {
		const steps = await small.reads(".podium li:has(bdi) b");
		if (`${steps}` !== `${stages.at(-1)}`) stages.push(steps);
		isOver = steps.includes("1st");
	}
	assert(stages.length > 1 && stages.every((steps, at) => at === 0 || steps.length > stages[at - 1].length));
	await show(boards, "podium", /^It is over/);
	await small.sees(/^Tie-break: opponents' points \d/, ".podium");
	assert.equal((await legible(small, "front")).names.length, 6);

	await server.restart();
	await small.sees(/^Here: \d/);
	assert.deepEqual(await small.reads(".podium"), []);
});

test("the board counts 55, shows tables of matches, and says when too few are connected", async (t) => {
	const server = await TestServer.start(t, ...PATIENT);
	const [names, boards, tess] = [classList(55), await projectors(server), server.terminal("Tess", "--admin")];
	tess.types("/open-tournament twentyone 3 2");
	await tess.sees("When enough");
	const students = await crowd(server, names);
	await show(boards, "55", "Signed up: 55");
	assert.equal((await legible(boards[0], "crowd")).names.length, 55);

	tess.types("/start-tournament");
	await show(boards, "matches", "Games still going: 14.");
	await students.play(true);
	await boards[0].sees("The next round is in");
	await students.drop(names.slice(1));
	await show(boards, "too-few", "Too few are connected");
	tess.types("/end-tournament");
	await show(boards, "matches-end", /^It is over/);
});

test("the widest names are whole among the leaders and in the room's standings, which leave out the last", async (t) => {
	const server = await TestServer.start(t);
	const [board, tess] = [await server.openPage(SMALL_PROJECTOR, "/board"), server.terminal("Tess", "--admin")];
	const names = ["W", "M", "寿", "限"].map((letter) => letter.repeat(20));
	tess.types("/open-tournament 2 1");
	await tess.sees("When enough");
	await (await crowd(server, names)).play(true);
	tess.types("/start-tournament");
	await show([board], "wide-leaders", "Leaders");
	await board.sees(/^It is over/);
	const winners = (await legible(board, "front")).names.sort();
	assert.equal(winners.length, 2);
	tess.types("/open-tournament 2 1", "/end-tournament");
	await show([board], "standings", "Pig: won, tied, lost");
	assert.deepEqual((await legible(board, "ranks")).names.sort(), winners);
});
