// The three ways in, at one table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE, PROJECTOR } from "./harness/engine.js";
import { layoutFaults } from "./harness/layout.js";
import { TestServer } from "./harness/server.js";

const HOST = ["host", "--name", "Teacher", "--max-rate", "0"];

test("ssh plays beside a phone and the program, and comes back after a drop", async (t) => {
	const server = await TestServer.start(t, ...HOST, "--draws", "10,9,8,10,7,11,11,10,10,9");
	const ann = server.terminal("Ann", "twentyone", "--seats", "3");
	const table = await ann.tableCode();
	let ben = server.ssh("Ben", "join", table);
	ben.types("/code");
	const code = await ben.sees("Rejoin code for Ben: ");
	const cy = await server.player("Cy", PHONE, `/t/${table}`);
	ann.types("20", "10", "n");
	ben.types("30", "10");
	await cy.stakes("Starting money", "40");
	await ben.sees("Another card?");

	await ben.kill();
	await cy.sees("offline");
	ben = server.ssh("Ben");
	ben.types(code, "/say back again", "y", "n");
	await cy.sees("back again", "#log");
	await cy.stakes("Bet", "5");
	await cy.presses("Stand");
	await cy.sees("Cy loses $5.00.");
	for (const terminal of [ann, ben]) {
		for (const result of ["Ben wins $10.00.", "Cy loses $5.00."]) await terminal.sees(result);
	}
});

test("the board and the host's page show the command beside the link, unless ssh is off", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, ...HOST);
	const command = `ssh -p ${server.port} YourName@127.0.0.1`;
	for (const device of [PROJECTOR, LAPTOP, { viewport: { width: 1024, height: 768 } }]) {
		const board = await server.openPage(device, "/board");
		await board.sees(command);
		assert.deepEqual(await board.tab.evaluate(layoutFaults, "#board"), []);
	}
	await (await server.openHostPage(LAPTOP)).sees(command);

	await server.restart(...HOST, "--no-ssh");
	for (const user of [await server.openPage(PROJECTOR, "/board"), await server.openHostPage(LAPTOP)]) {
		await user.sees(/^http:/);
		assert.doesNotMatch(`${await user.reads("body")}`, /ssh|or type/);
	}
});
