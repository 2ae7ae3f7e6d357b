// What someone is in the middle of outlasts a redraw, and a dropped link.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

/** Ann has a bet to make, and so has Ben, at a terminal. @param {TestServer} server @param {import("./harness/engine.js").Device} device */
async function atCraps(server, device) {
	const ben = server.terminal("Ben", "craps", "--seats", "2");
	const ann = await server.player("Ann", device, `/t/${await ben.tableCode()}`);
	await ann.seesButton("Bet $10");
	return { ann, ben };
}

test("the focus, the caret and what is typed stay as they are", async (t) => {
	const { ann, ben } = await atCraps(await TestServer.start(t), LAPTOP);
	await ann.fills("Bet", "15");
	await ann.pressesKey("Home");
	ben.types("5");
	await ann.sees("Ben bets $5.00.");
	await ann.types("2");
	await ann.fills(/^Chat$/, "ood luck");
	await ann.pressesKey("Home");
	ben.types("/leave");
	await ann.sees("left", "#seats");
	await ann.types("G");
	assert.deepEqual(await ann.reads("#amount, #line"), ["215", "Good luck"]);
});

test("the log follows its end, unless it is being read back", async (t) => {
	const { ann, ben } = await atCraps(await TestServer.start(t, "--max-rate", "0"), PHONE);
	const distances = () =>
		ann.tab.evaluate(() => {
			const { scrollTop, scrollHeight, clientHeight } = document.getElementById("log") ?? document.body;
			return { fromTop: Math.round(scrollTop), isAtTheEnd: scrollHeight - scrollTop - clientHeight < 2 };
		});
	ben.types(...["one", "two"].map((word) => `/say ${`${word} `.repeat(70)}`));
	await ann.sees("two two", "#log");
	assert((await distances()).isAtTheEnd);
	await ann.tab.evaluate(async () => {
		const log = document.getElementById("log") ?? document.body;
		log.scrollTop = 10;
		await new Promise((scrolled) => log.addEventListener("scroll", scrolled));
	});
	ben.types("5");
	await ann.sees("Ben bets $5.00.", "#log");
	assert.deepEqual(await distances(), { fromTop: 10, isAtTheEnd: false });
});

test("a finger that is down on a button presses it when it lifts", CHROMIUM_ONLY, async (t) => {
	const { ann, ben } = await atCraps(await TestServer.start(t), LAPTOP);
	await ann.page.hover("#stake:not([aria-disabled])");
	await ann.page.mouse.down();
	ben.types("5");
	await ann.sees("Ben bets $5.00.");
	await ann.page.mouse.up();
	await ben.sees("Ann bets $10.00.");
});

test("after a drop the table is whole again, and its story is told once", async (t) => {
	const server = await TestServer.start(t, "--draws", "2,3,4,5");
	const ann = await server.player("Ann", PHONE);
	const ben = server.terminal("Ben", "join", await ann.opens(/Pig/));
	await ann.presses("Roll", "Hold");
	await ann.sees("Ben rolls 4", "#log");
	server.cutsLinks();
	ben.types("h");
	await ann.sees("Roll or hold? (you 5, Ben 4, turn 5)");
	assert.deepEqual(await ann.reads(".score"), ["5 + 5", "4"]);
	const story = await ann.reads("#log p");
	assert.deepEqual(story, [...new Set(story)]);
	assert(story.includes("Ben holds: score 4."), `${story}`);
});

test("a page that is still loading its icon outlives a killed server", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	/** @type {Promise<import("playwright-core").Route>} */
	const asked = new Promise((resolve) => ann.page.route("**/icon.svg", resolve, { times: 1 }));
	await ann.page.reload({ waitUntil: "commit" });
	const icon = await asked;
	await server.kill();
	await Promise.all([ann.page.waitForEvent("requestfailed"), icon.continue()]);
	await server.restart();
	server.terminal("Ben", "pig").types("50");
	await ann.sees("Ben");
});

test("a page whose script does not arrive says what to do, and only then", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	server.expectsError(/index\.bundle\.js/);
	const ann = await server.newUser(PHONE);
	await ann.page.route("**/index.bundle.js", (script) => script.abort(), { times: 1 });
	await ann.visits(server.link);
	await ann.sees("reload the page");
	await ann.takesPicture("no-script");
	await ann.reloads();
	await ann.sees("Your name");
	await ann.seesNo("reload the page");
});
