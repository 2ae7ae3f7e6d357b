// The projector through a whole tournament, at the smallest size and the usual one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { classList, crowd } from "./harness/crowd.js";
import { PROJECTOR } from "./harness/engine.js";
import { TIMEOUT_MS } from "./harness/program.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

const SMALL_PROJECTOR = { viewport: { width: 1024, height: 768 } };

/** The names in the ranking that can be read whole, and the size of their type in pixels. @param {User} board */
const legible = ({ tab }) =>
	tab.evaluate(() => {
		const list = document.getElementById("ranks") ?? document.body;
		const box = list.getBoundingClientRect();
		const names = [...list.querySelectorAll("bdi")];
		const isWhole = (/** @type {Element} */ name) => {
			const { left, right, top, bottom } = name.getBoundingClientRect();
			const isInside = left >= box.left - 1 && right <= box.right + 1 && top >= box.top - 1 && bottom <= box.bottom + 1;
			return isInside && right <= innerWidth && bottom <= innerHeight && name.scrollWidth <= name.clientWidth;
		};
		const size = Math.min(...names.map((name) => Number.parseFloat(getComputedStyle(name).fontSize)));
		return { names: names.filter(isWhole).map((name) => `${name.textContent}`), size };
	});

/** @param {User[]} boards @param {string} stop @param {string | RegExp} words */
async function show(boards, stop, words) {
	for (const [at, board] of boards.entries()) {
		await board.sees(words);
		await board.checksLegibility(stop);
		await board.takesPicture(`board-${at}-${stop}`);
	}
}

/** @param {TestServer} server */
const projectors = (server) =>
	Promise.all([SMALL_PROJECTOR, PROJECTOR].map((it) => server.openPage({ ...it, reducedMotion: "reduce" }, "/board")));

test("the board fits 30 whole names, says whom the room waits for, and ends on every place", async (t) => {
	const server = await TestServer.start(t);
	const [names, boards, tess] = [classList(31), await projectors(server), server.terminal("Tess", "--admin")];
	const [small] = boards;
	/** @param {string[]} expected @param {number} pixels */
	const assertFits = async (expected, pixels) => {
		const { names, size } = await legible(small);
		assert.deepEqual(names.sort(), [...expected].sort());
		assert(size >= pixels, `${size} px`);
	};
	tess.types("/open-tournament 20 2");
	await show(boards, "open", "Signed up: 0");
	const students = await crowd(server, names);
	await show(boards, "signed-up", "Signed up: 31");
	await assertFits(names, 20);

	tess.types("/start-tournament");
	await show(boards, "playing", "Games still going: 15.");
	await assertFits(names, 17);
	const bye = `${await small.reads("#bye")}`.replace(" has a bye.", "");
	const [late, renamed] = names.filter((name) => name !== bye);
	await students.drop([late]);
	await show(boards, "waiting", new RegExp(`^Waiting for ${late} \\(\\d\\d\\ss\\)\\.$`));
	await small.sees("not connected", "#awaited");

	tess.types(`/ban ${late}`, `/rename ${renamed} > Renamed`);
	const remaining = names.filter((name) => name !== late).map((name) => (name === renamed ? "Renamed" : name));
	await students.play(true);
	await show(boards, "break", /^The next round is in \d+\ss\.$/);
	await assertFits(remaining, 17);

	await show(boards, "podium", /^It is over/);
	await show(boards, "places", /opponents' points \d/);
	const seen = new Set();
	// The pages come round again, so one that is missed is only waited for.
	for (const end = Date.now() + TIMEOUT_MS; seen.size < remaining.length && Date.now() < end; await sleep(500)) {
		for (const name of (await legible(small)).names) seen.add(name);
	}
	assert.deepEqual([...seen].sort(), remaining.sort());
});

test("the board counts 55, shows tables of matches, and says when too few are connected", async (t) => {
	const server = await TestServer.start(t);
	const [names, boards, tess] = [classList(55), await projectors(server), server.terminal("Tess", "--admin")];
	tess.types("/open-tournament twentyone 3 2");
	await tess.sees("When enough");
	const students = await crowd(server, names);
	await show(boards, "55", "Signed up: 55");
	assert.equal((await legible(boards[0])).names.length, 55);

	tess.types("/start-tournament");
	await show(boards, "matches", "Games still going: 14.");
	await students.play(true);
	await boards[0].sees("The next round is in");
	await students.drop(names.slice(1));
	await show(boards, "too-few", "Too few are connected");
	tess.types("/end-tournament");
	await show(boards, "matches-end", /^It is over/);
});

test("the widest names are whole in the room's standings, and cost the others no page", async (t) => {
	const server = await TestServer.start(t);
	const [board, tess] = [await server.openPage(SMALL_PROJECTOR, "/board"), server.terminal("Tess", "--admin")];
	const names = ["W".repeat(20), "寿限無寿限無五劫のすりきれ海砂利水魚の水", ...classList(4)];
	tess.types("/open-tournament 2 1");
	await tess.sees("When enough");
	await (await crowd(server, names)).play(true);
	tess.types("/start-tournament");
	await tess.sees("It is over");
	tess.types("/open-tournament 2 1", "/end-tournament");
	await show([board], "standings", "Pig: won, tied, lost");
	assert.deepEqual((await legible(board)).names.sort(), names.sort());
});
