// What is on the screen is true now, and the turn is never hidden.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("a hint goes with its position, even when no question is open", async (t) => {
	const server = await TestServer.start(t, "--draws", "5,6,2,3");
	const ben = server.terminal("Ben", "pig", "--target", "50", "--hints");
	const ann = await server.player("Ann", PHONE, `/t/${await ben.tableCode()}`);
	await ann.sees("Ben rolls 5");
	await ann.presses("Hint");
	await ann.sees(/./, "#hint");
	ben.types("r");
	await ann.seesNo(/./, "#hint");
	ben.types("h");
	await ann.sees("Roll or hold?", "#dock");
	await ann.presses("Hint");
	await ann.sees(/./, "#hint");
	ben.types("/say Hm");
	await ann.sees("Hm", "#log");
	await ann.sees(/./, "#hint");
	await ann.presses("Roll");
	await ann.seesNo(/./, "#hint");
});

test("each banner stays until its own reason goes", async (t) => {
	const server = await TestServer.start(t);
	const cy = server.terminal("Cy", "craps");
	const code = await cy.tableCode();
	const ann = await server.player("Ann", PHONE, `/t/${code}`);
	await cy.sees("Ann sits down.");
	cy.types("/invite pig");
	await ann.sees("Cy invites you", "#banner");
	const tess = server.terminal("Tess", "--admin");
	tess.types("/open-tournament 100 1");
	await ann.sees("signing up", "#banner");
	await ann.sees("Cy invites you", "#banner");
	tess.types("/end-tournament");
	await ann.seesNo("Tournament", "#banner");
	await ann.presses("Leave");
	await ann.sees("Ann gets up", "#banner");
	await ann.sees("Cy invites you", "#banner");
	cy.types("/leave");
	await ann.seesNo("Cy invites you", "#banner");
	await ann.says("/nonsense");
	await ann.sees("That was not sent.");
	await ann.seesNo(/\s\/\w/);
});

test("a sheet offers only what would still be accepted", async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	const ben = server.terminal("Ben", "join", await ann.opens(/Craps/));
	await ann.presses("More");
	await ann.sees("Remove Ben", "#sheet");
	ben.types("/leave");
	await ann.seesNo("Remove Ben", "#sheet");
});

test(
	"the question and its clock show over a sheet and over the chat, and the turn vibrates",
	CHROMIUM_ONLY,
	async (t) => {
		const server = await TestServer.start(t, "--draws", "2,2,2,2,2,2,2,2");
		const ben = server.terminal("Ben", "pig", "--target", "50");
		const ann = await server.player("Ann", PHONE, `/t/${await ben.tableCode()}`);
		await ann.page.evaluate("window.buzzes = 0; navigator.vibrate = () => ++window.buzzes > 0; null");
		const turn = /^Your turn: Roll or hold\? \d+ s$/;
		await ann.sees("Keep your screen on");
		await ann.presses("More");
		ben.types("h");
		await ann.presses(turn, "Roll");
		await ann.sees("turn 4)");
		await ann.seesNo("Keep your screen on");
		assert.equal(await ann.page.evaluate("buzzes"), 1, "only the turn that was waited for");

		await ann.presses("Hold", "More");
		await ann.pressesBox("Vibrate when my turn comes");
		await ann.presses("Close");
		await ann.page.locator("#line").scrollIntoViewIfNeeded();
		await ann.page.setViewportSize({ width: 360, height: 300 });
		await ann.tab.evaluate(() => scrollTo(0, document.body.scrollHeight));
		ben.types("h");
		await ann.presses(turn);
		await ann.seesNoButton(turn);
		assert.equal(await ann.page.evaluate("buzzes"), 1);
		await ann.reloads();
		await ann.presses("More");
		assert.equal(await ann.page.getByLabel("Vibrate when my turn comes").isChecked(), false);
	},
);

test("a laptop whose sound is on chimes in place of vibrating", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "2,2");
	const ben = server.terminal("Ben", "pig", "--target", "50");
	const ann = await server.player("Ann", LAPTOP, `/t/${await ben.tableCode()}`);
	await ann.presses("Sound");
	await ann.sees("Waiting for Ben");
	// No other sound of Pig has the chime's note.
	await ann.page.evaluate(
		"OscillatorNode.prototype.start = OscillatorNode.prototype.stop = function () { window.chimed ||= this.type === 'sine' && this.detune.value === 1200 }; null",
	);
	ben.types("h");
	await ann.page.waitForFunction(() => Reflect.get(window, "chimed"));
});

for (const [device, wakes] of Object.entries({
	"a phone, which says so": "document.dispatchEvent(new Event('visibilitychange'))",
	"a laptop, whose clock has only jumped": "",
})) {
	test(`a dead link is replaced within a second and a half of waking ${device}`, CHROMIUM_ONLY, async (t) => {
		const server = await TestServer.start(t, "--draws", "2,3");
		const ben = server.terminal("Ben", "pig", "--target", "50");
		const code = await ben.tableCode();
		const ann = await server.player("Ann", PHONE);
		/** The latest link. Once it is dead, nothing passes and neither end is told. */
		let link = { isDead: false };
		await ann.page.routeWebSocket(/play/, (page) => {
			const [own, room] = [{ isDead: false }, page.connectToServer()];
			link = own;
			page.onMessage((message) => own.isDead || room.send(message));
			room.onMessage((message) => own.isDead || page.send(message));
		});
		await ann.page.clock.install();
		await ann.visits(`${server.link}/t/${code}`);
		await ann.sees("Waiting for Ben");
		await ann.page.clock.pauseAt((await ann.tab.evaluate(() => Date.now())) + 1000);
		link.isDead = true;
		ben.types("h");
		await ben.sees("Ann rolls 3");
		if (wakes) await ann.page.evaluate(wakes);
		else await ann.page.clock.setSystemTime(Date.now() + 60_000);
		await ann.page.clock.runFor(1500);
		await ann.sees("Roll or hold?", "#dock");
	});
}
