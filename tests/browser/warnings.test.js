// Nothing costly happens unwarned.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("Back closes a sheet, then asks about the table, and only then leaves the site", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "6");
	const ann = await server.player("Ann", PHONE);
	const goesBack = () => ann.tab.evaluate(() => history.back());
	const code = await ann.opens(/Pig/, { Against: "hold20" });
	for (const isReloaded of [false, true]) {
		await ann.presses("More");
		await goesBack();
		await ann.seesNoButton("Close");
		await goesBack();
		await ann.sees("You forfeit this game.", "#sheet");
		assert.equal(await ann.tableCode(), code);
		await ann.presses(isReloaded ? "Leave the table" : "Stay");
		if (!isReloaded) await ann.seesButton("Roll").then(() => ann.reloads());
	}
	await ann.sees("You lost by forfeit.", "#banner");
	await ann.page.waitForFunction(() => !history.state?.depth);
	await ann.page.goBack();
	assert.equal(await ann.address(), "about:blank");
});

test("going to another table or another name says so, and the warning follows the game", async (t) => {
	const server = await TestServer.start(t, "--draws", "3,4");
	const cy = server.terminal("Cy", "craps");
	const code = await cy.tableCode();
	const ben = server.terminal("Ben", "join", code);
	await cy.sees("Ben sits down.");
	const ann = await server.player("Ann", PHONE, `/t/${code}`);
	await cy.sees("Ann sits down.");
	cy.types("/invite pig");
	const next = await cy.tableCode();
	await ben.sees("Cy invites you");
	ben.types("/start");
	await ann.presses("Bet $10", "Ann", "Sign out");
	await ann.sees("Sign out?", "#sheet-title");
	await ann.sees("Your bet of $10.00 is settled without you.");
	await ann.presses("Stay", "Join them");
	await ann.sees(`Leave this table and go to ${next}?`);
	await ann.sees("Your bet of $10.00 is settled without you.");
	ben.types("1");
	await ann.sees("Nothing of yours is in play.");
	await ann.presses(`Go to ${next} anyway`);
	await ann.sees("Pig 100", "#title");
	await ann.seesNo("invites you", "#banner");
});

test("no one gives up a game for a link to a table that has gone", async (t) => {
	const server = await TestServer.start(t, "--draws", "6,1,2");
	const ann = await server.player("Ann", PHONE);
	await ann.opens(/Pig/, { Against: "hold20" });
	await ann.visits(`${server.link}/t/ZZZZ`);
	await ann.presses("Go to ZZZZ");
	await ann.sees("There is no table");
	await ann.seesNo("Your link", "#banner");
	await ann.presses("Hold");
	await ann.sees("Ann holds: score 6.");
});

test("withdrawing asks first once the tournament has begun", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--draws", "2,2");
	const ann = await server.player("Ann", PHONE);
	// Tess is in mid-game, so the two are paired and not yet seated.
	const tess = server.terminal("Tess", "--admin", "pig", "--target", "50", "--computer");
	tess.types("/open-tournament 100 2", "/tournament join");
	await ann.presses("Sign up", "Withdraw", "Sign up");
	await ann.sees("Keep your screen on");
	tess.types("/start-tournament");
	await ann.sees("you play Tess", "#entry");
	await ann.presses("Withdraw");
	await ann.sees("You forfeit the game that you are paired for");
	await ann.presses("Stay", "Withdraw", "Withdraw anyway");
	await tess.sees("You win by forfeit.");
});
