// One browser, and one student after another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { tabOf } from "./harness/chromium.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";
import { User } from "./harness/user.js";

test("signing out leaves the next student nothing: no seat, token, chat or password", async (t) => {
	const server = await TestServer.start(t, "--password", "owl", "--draws", "3,4");
	const user = await server.openPage(LAPTOP);
	await user.enters("Ann");
	await user.fills("password", "owl");
	await user.presses("Come in");
	await user.says("my secret");
	await user.opens(/Craps/, { Seats: "1" });
	await user.stakes("Bet", "5");
	await user.sees("Play again?");

	await user.presses("Ann", "Sign out");
	await user.sees("You leave the table.");
	await user.takesPicture("sign-out");
	await user.presses("Stay");
	await user.sees("Play again?");
	await user.presses("Ann", "Sign out");
	const code = await user.readsTheCode();
	await user.presses("Sign out now");
	await user.sees("You have signed out");
	assert.doesNotMatch(await user.source(), new RegExp(`my secret|Welcome|Ann (bets|wins)|${code}`));
	assert.deepEqual(await user.stored(), {});

	await user.enters("Ann");
	await user.sees("This room has a password.");
	await user.fills("password", "owl");
	await user.presses("Come in", "That's me");
	await user.fills("rejoin code", code);
	await user.presses("Come in");
	await user.sees("No tables yet.");
});

/** @type {Record<string, (cy: User, server: TestServer, code: string) => Promise<unknown>>} */
const WAYS_OF_LEAVING = {
	"signs out": (cy) => cy.presses("Cy", "Sign out", "Sign out now"),
	"signs out while the link is silent": async (cy, server) => {
		const { deliver } = server.proxy;
		server.proxy.deliver = () => {};
		await cy.presses("Cy", "Sign out", "Sign out now");
		await cy.sees("You have signed out");
		assert.deepEqual(await cy.reads("#outage"), [""], "it did not wait for the link to be given up");
		server.proxy.deliver = deliver;
		server.cutsLinks();
	},
	"closes the tab, and the next says so": async (cy) => {
		await cy.opensNewTab();
		await cy.presses("I am someone else");
	},
	"goes to another site, and the next comes back in that tab": async (cy) => {
		await cy.visits("about:blank");
		await sleep(5000);
		await cy.tab.evaluate(() => history.back());
		await cy.presses("I am someone else");
	},
	"moves to a phone": (_, server, code) => server.terminal("Cy", "--pin", code).sees("Welcome"),
	"closes the tab, and moves to a phone": async (cy, server, code) => {
		await cy.visits("about:blank");
		await server.terminal("Cy", "--pin", code).sees("Welcome");
		await cy.visits(server.link);
	},
	"is sent out, and the next types a name": async (cy, server) => {
		server.terminal("Tess", "--admin").types("/kick Cy");
		await cy.sees("The host has sent you out");
		await cy.enters("Di");
		await cy.presses("Di", "Sign out", "Sign out now");
	},
};

for (const [way, leaves] of Object.entries(WAYS_OF_LEAVING)) {
	test(`the next student is not Cy, who ${way}`, async (t) => {
		const server = await TestServer.start(t, "--class", "Maths");
		const user = await server.player("Cy", LAPTOP);
		await user.presses("Cy");
		const code = await user.readsTheCode();
		await user.presses("Done");
		await leaves(user, server, code);
		await user.sees("Pull up a chair");
		assert.deepEqual(await user.stored(), {});
		await user.opensNewTab();
		await user.enters("Cy");
		await user.presses("That's me");
		await user.sees("Waiting for the host");
		await user.presses("Choose another name", "Come in");
		await user.sees("Welcome to Maths, Cy 2.");
	});
}

test("a name with no code and no games is free at once", async (t) => {
	const server = await TestServer.start(t);
	const user = await server.player("Ann", PHONE);
	await user.says("/sign-out");
	await user.presses("Sign out now");
	await user.sees("You have signed out");
	await (await server.player("Ann", LAPTOP)).sees("Welcome to Parlor, Ann.");
});

test("signing out works with the room stopped, and wipes the player's other tabs too", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const user = await server.player("Ann", PHONE);
	await user.says("my secret");
	await user.sees("my secret", "#log");
	const older = new User(user.tab);
	user.tab = tabOf(await older.page.context().newPage());
	await user.visits(server.link);
	await user.presses("Continue as Ann");
	await user.says("my secret");
	await user.sees("my secret", "#log");
	await server.kill();
	await user.sees("Trying again");
	await user.presses("Ann", "Sign out", "Sign out now");
	for (const tab of [user, older]) {
		await tab.sees("You have signed out");
		assert.doesNotMatch(await tab.source(), /my secret/);
		assert.deepEqual(await tab.reads("#name"), [""]);
	}
});

test("a new tab asks who is there, unless they have a seat, and a reload never does", async (t) => {
	const server = await TestServer.start(t);
	const cy = server.terminal("Cy", "craps");
	const code = await cy.tableCode();
	const user = await server.player("Ann", LAPTOP);
	await user.reloads();
	await user.sees("Start a game");

	await user.opensNewTab(`/t/${code}`);
	await user.sees("Continue as Ann?");
	await user.presses("I am someone else");
	await user.reloads();
	await user.enters("Ben");
	await cy.sees("Ben sits down.");
	await user.sees("2 of 4 seated");

	await user.opensNewTab();
	assert.equal(await user.tableCode(), code);
	await user.presses("Leave");
	await user.sees("Start a game");
	await user.opensNewTab(`/t/${code}`);
	await user.presses("Continue as Ben");
	await user.sees("2 of 4 seated");
});

test("a released name waits for its owner, and not for the device that had it", async (t) => {
	const server = await TestServer.start(t);
	const user = await server.player("Ann", LAPTOP);
	const tess = server.terminal("Tess", "--admin");
	tess.types("/kick Ann", "/release Ann");
	await tess.sees("Ann is released.");
	await user.sees("The host has sent you out");
	await user.reloads();
	await user.presses("Continue as Ann");
	await user.sees("The host has released the name");
	assert.deepEqual(await user.reads("#name"), [""]);
	await user.reloads();
	await user.sees("Pull up a chair");
	await (await server.player("Ann", PHONE)).sees("Welcome to Parlor, Ann.");
});
