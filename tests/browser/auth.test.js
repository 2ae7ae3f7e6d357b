// Getting in, and coming back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("signing in asks for the password, and a rejoin code brings a name to another device", async (t) => {
	const server = await TestServer.start(t, "--password", "owl");
	const ann = await server.openPage(PHONE);
	assert.equal(await ann.tab.evaluate(() => isSecureContext), false);
	await ann.enters("Ann:");
	await ann.sees("A name cannot contain");
	await ann.enters("Ann");
	await ann.sees("This room has a password.");
	await ann.fills("password", "cat");
	await ann.presses("Come in");
	await ann.sees("That is not the room's password.");
	await ann.checksLegibility("the door");
	await ann.fills("password", "owl");
	await ann.presses("Come in", "Ann");
	await ann.seesButton("Sign out");
	assert.deepEqual(await ann.reads("#sheet input:not([type=checkbox])"), [], "no one is asked to choose a secret");
	const rejoin = await ann.readsTheCode();
	await ann.checksLegibility("the code");
	await ann.takesPicture("rejoin-code");
	await ann.presses("Done", /Craps/, "Open the table");
	assert.ok(!(await ann.source()).includes(rejoin));
	const code = await ann.tableCode();
	await ann.reloads();
	await ann.sees("1 of 4 seated");

	const laptop = await server.openPage(LAPTOP);
	await laptop.enters("Ann");
	await laptop.fills("password", "owl");
	await laptop.presses("Come in", "That's me");
	await laptop.fills("rejoin code or PIN", "maple maple 5");
	await laptop.presses("Come in");
	await laptop.sees("That is not the rejoin code or PIN");
	await laptop.fills("rejoin code or PIN", rejoin.toUpperCase());
	await laptop.presses("Come in");
	assert.equal(await laptop.tableCode(), code);
	await ann.sees("Your name has moved to another device");
	assert.deepEqual(await ann.stored(), {});
});

test("someone who was away learns how their table ended", async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.player("Ann", PHONE);
	await ann.presses(/Craps/, "Open the table");
	const code = await ann.tableCode();
	await ann.visits("about:blank");
	const tess = server.terminal("Tess", "--admin");
	tess.types(`/close ${code}`);
	await tess.sees(`closed`);
	await ann.visits(`${server.link}/t/${code}`);
	await ann.sees("The host closes the table.", "#banner");

	tess.types("/rename Ann Annie");
	await ann.seesButton("Annie");
	await ann.visits(`${server.link}/t/CDFH`);
	await ann.sees("There is no table CDFH.");
	await ann.presses("Annie", "Sign out", "Sign out now");
	await ann.sees("You have signed out");
	assert.deepEqual(await ann.stored(), {});
	await ann.enters("Ben");
	await ann.sees("Welcome to Parlor, Ben.");
});

test("HTTPS fails before there is a certificate to warn of", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const { page } = await server.openPage(LAPTOP);
	await assert.rejects(page.goto(server.link.replace("http", "https")), /ERR_SSL_PROTOCOL_ERROR/);
});
