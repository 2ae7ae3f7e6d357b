// Other layouts, a phone's punctuation, and hiding someone's chat.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, TestServer } from "./server.js";

/** @import { BrowserUser } from "./user.js" */

/** @param {BrowserUser} user @param {string} current @param {string} next */
async function changesName(user, current, next) {
	await user.button(current).waitFor();
	await user.opensNewTab();
	await user.presses("I am someone else");
	await user.enters(next);
}

/** @param {BrowserUser} user @param {string} name */
const tokenOf = (user, name) => user.page.evaluate((key) => localStorage[key], `parlor.token.${name}`);

test("a shortcut goes by its letter on a Latin layout, and by its position on any other", async (t) => {
	const server = await TestServer.start(t);
	const { page } = await server.player("Ann", LAPTOP);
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
	const pressed = await page.evaluate(async (presses) => {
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

test("the key for the chat works on a Cyrillic layout, and what is typed there is no shortcut", async (t) => {
	const server = await TestServer.start(t);
	const { page } = await server.player("Ann", LAPTOP);
	await page.dispatchEvent("body", "keydown", { key: "Е", code: "KeyT" });
	await page.keyboard.type("к2");
	assert.equal(await page.inputValue("#line"), "к2");
});

test("a browser has one token for a name, however it is punctuated", async (t) => {
	const server = await TestServer.start(t);
	const neil = await server.player("O’Neil “Jo—Jo”", PHONE);
	await changesName(neil, "O’Neil “Jo—Jo”", `o'neil "jo--jo"`);
	await neil.button("O’Neil “Jo—Jo”").waitFor();

	// As 0.1.0 left it, once it had refused the other spelling.
	await neil.page.evaluate(() => localStorage.setItem(`parlor.token.o'neil "jo-jo"`, "0".repeat(64)));
	await changesName(neil, "O’Neil “Jo—Jo”", `O'Neil "Jo-Jo"`);
	await neil.button("O’Neil “Jo—Jo”").waitFor();
});

test("two spellings that each have a player's token stay two players", async (t) => {
	const server = await TestServer.start(t);
	const user = await server.player("Ann", PHONE);
	await changesName(user, "Ann", "Ben");
	await user.button("Ben").waitFor();
	const tokens = [await tokenOf(user, "ann"), await tokenOf(user, "ben")];
	await user.page.evaluate(([plain, smart]) => {
		Object.assign(localStorage, { "parlor.token.o'neil": plain, "parlor.token.o’neil": smart });
	}, tokens);
	await changesName(user, "Ben", "O'Neil");
	await changesName(user, "Ann", "O’Neil");
	await user.button("Ben").waitFor();
});

test("a name that would pass for another's chat is refused", async (t) => {
	const server = await TestServer.start(t);
	const user = await server.openPage(PHONE);
	await user.enters("[chat] Ann");
	await user.sees("That name is reserved");
});

test("hiding someone's chat hides what they have said, and showing it brings all back", async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	const [ben, cy] = [await server.player("Ben", LAPTOP), await server.player("Cy", LAPTOP)];
	const chat = () => ann.page.locator("#log .chat").filter({ visible: true }).allInnerTexts();
	// It is long so that its toast outlasts the presses below.
	const first = "first ".repeat(40).trim();
	await ben.says(first);
	await ann.sees(`Chat from Ben: ${first}`, "#toast");
	await ann.presses("Ben", "Hide their chat");
	assert.deepEqual([await chat(), await ann.page.textContent("#toast")], [[], ""]);

	await ben.says("second");
	await cy.sees("second", "#log");
	await cy.says("third");
	await ann.sees("third", "#log");
	assert.deepEqual(await chat(), ["Cy third"]);
	await ann.presses("Ann", "Show Ben’s chat again");
	assert.deepEqual(await chat(), [`Ben ${first}`, "Ben second", "Cy third"]);
});
