// Other layouts, a phone's punctuation, and hiding someone's chat.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

test("a shortcut goes by its letter on a Latin layout, and by its position on any other", async (t) => {
	const server = await TestServer.start(t);
	const { tab } = await server.player("Ann", LAPTOP);
	const presses = [
		["к", "KeyR", "r"],
		["К", "KeyR", "r"],
		["ρ", "KeyR", "r"],
		["R", "KeyR", "r"],
		[";", "KeyQ", "q"], // Greek
		["r", "KeyO", "r"], // Dvorak
		["p", "KeyR", ""],
		["'", "KeyQ", ""],
		["a", "KeyQ", "a"], // AZERTY
		["è", "Digit7", "7"],
		["/", "Digit7", ""], // German
	];
	const pressed = await tab.evaluate(async (presses) => {
		let clicked = "";
		for (const shortcut of "rqa7") {
			const button = document.body.appendChild(document.createElement("button"));
			button.setAttribute("aria-keyshortcuts", shortcut);
			button.onclick = () => {
				clicked = shortcut;
			};
		}
		const results = [];
		for (const [key, code] of presses) {
			do await new Promise(requestAnimationFrame);
			while (document.querySelector("[aria-keyshortcuts][aria-disabled]"));
			clicked = "";
			document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true }));
			results.push([key, code, clicked]);
		}
		return results;
	}, presses);
	assert.deepEqual(pressed, presses);
});

test(
	"the key for the chat works on a Cyrillic layout, and what is typed there is no shortcut",
	CHROMIUM_ONLY,
	async (t) => {
		const server = await TestServer.start(t);
		const { page } = await server.player("Ann", LAPTOP);
		await page.dispatchEvent("body", "keydown", { key: "Е", code: "KeyT" });
		await page.keyboard.type("к2");
		assert.equal(await page.inputValue("#line"), "к2");
	},
);

test("at a bet, a letter presses its button, and a digit goes into the amount", async (t) => {
	const server = await TestServer.start(t, "--draws", "10,10,10,10,10,10");
	const ben = server.terminal("Ben", "twentyone", "--seats", "2");
	const ann = await server.player("Ann", LAPTOP, `/t/${await ben.tableCode()}`);
	ben.types("50", "5", "n");
	await ann.presses("Bring $100");
	await ann.fills("Bet", "1");
	await ann.types("2");
	await ann.pressesKey("m");
	await ann.sees("This table’s link");
	await ann.pressesKey("Escape");
	await ann.pressesKey("t");
	await ann.pressesKey("Escape");
	await ann.types("3");
	assert.deepEqual(await ann.reads("#amount"), ["123"]);

	await ann.pressesKey("s");
	await ben.sees("Ann sits this round out.");
	ben.types("y", "5", "n");
	await ann.presses("Yes");
	await ann.pressesBox("Bet");
	await ann.pressesKey("q");
	await ben.sees("Ann cashes out");

	await ann.opens(/TwentyOne/);
	await ann.presses("Start now");
	await ann.pressesBox("Bet");
	await ann.pressesKey("x");
	await ann.seesButton("Bet $100");
	for (const key of ["t", "Escape", "Enter"]) await ann.pressesKey(key);
	await ann.sees("Ann bets $100.00.");
});

test("a name that would pass for another's chat is refused", async (t) => {
	const server = await TestServer.start(t);
	const user = await server.openPage(PHONE);
	await user.enters("[chat] Ann");
	await user.sees("That name is reserved");
});

test("hiding someone's chat hides what they have said, and showing it brings all back", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	const [ben, cy] = [await server.player("Ben", LAPTOP), await server.player("Cy", LAPTOP)];
	const chat = () => ann.reads("#log .chat");
	// It is long so that its toast outlasts the presses below.
	const first = "first ".repeat(40).trim();
	await ben.says(first);
	await ann.sees(`Chat from Ben: ${first}`, "#toast");
	await ann.presses("Ben", "Hide their chat");
	assert.deepEqual([await chat(), await ann.reads("#toast")], [[], [""]]);

	await ben.says("second");
	await cy.sees("second", "#log");
	await cy.says("third");
	await ann.sees("third", "#log");
	assert.deepEqual(await chat(), ["Cy third"]);
	await ann.presses("Ann", "Show Ben’s chat again");
	assert.deepEqual(await chat(), [`Ben ${first}`, "Ben second", "Cy third"]);
});
