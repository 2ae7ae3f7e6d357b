// Greedy Pig on phones, on the board and on the host's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { tabOf } from "./harness/chromium.js";
import { classList, crowd } from "./harness/crowd.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE, SMALL_PHONE } from "./harness/engine.js";
import { layoutFaults } from "./harness/layout.js";
import { TestServer } from "./harness/server.js";
import { User } from "./harness/user.js";

const STILL = /** @type {const} */ ({ reducedMotion: "reduce" });
const SMALL_PROJECTOR = { viewport: { width: 1024, height: 768 }, ...STILL };
const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };

/** Nothing in `selector` is cut off, overlaps, is too faint or needs scrolling to. @param {User} user @param {string} selector @param {string} stop */
async function fits(user, selector, stop) {
	await user.takesPicture(`greedy-${stop}`);
	assert.deepEqual(await user.tab.evaluate(layoutFaults, selector), [], stop);
	const [{ top, bottom }] = await user.measures(selector);
	assert(top >= -1 && bottom <= (await user.tab.evaluate(() => innerHeight)) + 1, `${stop}: ${top} to ${bottom}`);
	await user.checksLegibility(stop);
}

test("one press brings the lobby in, a table is invited, and a reload loses nothing", async (t) => {
	const server = await TestServer.start(t, "--draws", "4,6,5,1,3,1", "--turn-seconds", "60");
	const [ann, ben] = await Promise.all(["Ann", "Ben"].map((name) => server.player(name, LAPTOP)));
	const cy = await server.player("Cy", { ...SMALL_PHONE, ...STILL });
	await cy.opens(/Pig/, { Against: "hold20" });
	await cy.presses("Roll");
	const host = await server.openHostPage(LAPTOP);
	await host.fills("Rounds", "2", "#greedy");
	await host.presses("Start Greedy Pig");
	await ann.presses("Stay");
	await ann.sees("You will stay. No one knows yet.");
	await host.sees("One can open when Greedy Pig is over.", "#tournament");
	await host.seesNoButton("Open sign-up");
	await ben.presses("Bank 4");
	await cy.presses("Join it now");
	await cy.pressesIn("dialog", /Leave|Forfeit/);
	await cy.sees("You stand from the next round.");
	await fits(cy, "#table", "latecomer");
	await ann.reloads();
	await ann.seesButton("Bank 10");
	await ben.sees("You banked 4. You would have 10 by now.");
	await ben.presses(/Clap/);
	await ann.sees("clap", "#log");
	await ann.pressesKey("s");
	await ann.presses("Bank 15");
	await ben.sees("The leaders after round 1");
	await ann.presses("Leave");
	await ann.pressesIn("dialog", "Leave");
	await ann.presses("Join again");
	await Promise.all([ben.presses("Bank 3"), cy.presses("Stay")]);
	if ((await ann.reads("#prompt"))[0] === "Stay or bank?") await ann.presses("Stay");
	await ben.sees("You finish 2nd of 3 with 7.");
	await ben.sees("That rule scores 7 on these dice, just as you did.");
	await ann.sees("You win!");
	await ann.presses("Back to the lobby");
	await ann.reloads();
	await ann.sees("Start a game");
	await host.presses("Clear the board", "Show Greedy Pig 1");
	await host.sees("Ann wins Greedy Pig with 15.");
});

test("every phone shows its two buttons and its ending whole", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6,6,6,6,1,2,1");
	const sizes = Object.entries({ small: SMALL_PHONE, phone: PHONE, sideways: SIDEWAYS, laptop: LAPTOP });
	const names = classList(4);
	const users = await Promise.all(sizes.map(([, size], at) => server.player(names[at], { ...size, ...STILL })));
	const tess = server.terminal("Tess", "--admin");
	/** @param {string} stop @param {string | RegExp} words */
	const allFit = async (stop, words) => {
		for (const [at, user] of users.entries()) {
			await user.sees(words, "#table");
			await fits(user, "#table", `${stop}-${sizes[at][0]}`);
		}
		tess.types("/next");
	};
	tess.types("/greedy 2 paced");
	await allFit("rules", "You are in.");
	for (const [at, user] of users.entries()) {
		await user.seesButton(`Bank ${6 * (at + 1)}`);
		for (const other of users.slice(at + 1)) await other.presses("Stay");
		if (at === 0) for (const { height } of await user.measures("#answers button")) assert(height >= 80, `${height}`);
		await fits(user, "#table", `asked-${sizes[at][0]}`);
		await user.presses(at < 3 ? /^Bank/ : "Stay");
		await user.sees("No one knows yet.");
		await allFit(`roll-${at}`, /You will|You banked/);
	}
	await allFit("leaders", "The leaders after round 1");
	for (const user of users) await user.presses("Bank 2");
	await allFit("second", "No one knows yet.");
	await allFit("end", "You finish");
});

for (const size of [30, 210]) {
	test(
		`the board shows ${size} standing and sitting, the leaders, a podium and the slides`,
		CHROMIUM_ONLY,
		async (t) => {
			const server = await TestServer.start(t, "--draws", "5,6,4,3,1,2,6,6,5,3,4,4,1");
			// A browser opens only 32 connections through a proxy.
			const groups = Array.from({ length: size / 30 }, (_, at) => classList(size).slice(30 * at, 30 * at + 30));
			const crowds = await Promise.all(groups.map((names) => crowd(server, names)));
			const host = await server.openHostPage(SMALL_PROJECTOR);
			const [tab] = await Promise.all([host.page.context().waitForEvent("page"), host.touches("Open the projector’s")]);
			const board = new User(tabOf(tab));
			/** @param {string} stop @param {string | RegExp} words */
			const shows = async (stop, words) => {
				await board.sees(words, "#greedy");
				await fits(board, "#greedy", `board-${size}-${stop}`);
			};
			await host.fills("Rounds", "2", "#greedy");
			await host.pressesBox("I press for each roll");
			await host.presses("Start Greedy Pig");
			await shows("gathering", `${size} in`);
			await board.presses("Next →");
			await shows("asked", `0 of ${size} have chosen`);
			await Promise.all(crowds.map((it) => it.play(true)));
			await shows("chosen", `${size} of ${size} have chosen`);
			assert.equal((await board.measures("#faces .chosen")).length, size);
			for (const pot of [11, 15, 18]) {
				await board.pressesKey("ArrowRight");
				await board.sees(`${pot}`, "#pot");
				await board.sees(/(^|\D)(\d+) of \2 have chosen/);
			}
			await shows("sitting", "have chosen");
			/** From the top of its panel, so that a teacher's finger can stay on it. */
			const placeOfNext = async () => {
				const [panel, next] = await host.measures("#greedy, #greedy .primary");
				return Math.round(next.top - panel.top);
			};
			await host.sees("have chosen", "#greedy");
			const whileAsking = await placeOfNext();
			const tess = server.terminal("Tess", "--admin");
			tess.types("/announce Think before you press. What would you do with a pot of twenty?");
			await board.sees("a pot of twenty?");
			await shows("announced", "have chosen");
			await host.presses("Take it down");
			await board.pressesKey("PageDown");
			await board.sees("A 1 catches");
			await board.takesPicture(`greedy-board-${size}-caught`);
			await shows("leaders", "The leaders after round 1");
			await host.sees("The leaders after round 1", "#greedy");
			await host.takesPicture("greedy-host");
			assert.equal(await placeOfNext(), whileAsking);
			await host.presses("Let it run");
			await shows("podium", /(Greedy Pig|first place) with/);
			const titles = ["Where did we bank?", "What would a rule", "Is a 1 due", "has no memory", "Why 20?"];
			for (const [at, title] of titles.entries()) {
				await board.pressesKey(" ");
				await shows(`slide-${at + 1}`, title);
			}
			await board.presses("← Back");
			await board.sees("4 of 5");
			const { name, text } = await host.downloads("Download Greedy Pig 1");
			assert.match(name, /Greedy Pig 1\.xlsx$/);
			assert(text.startsWith("PK"));
			await host.presses("Clear the board");
			await board.sees("Scan to play");
		},
	);
}
