import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, LAPTOP, PHONE, PROJECTOR } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

// A name has no room for ">", which a browser does not need in order to see a tag.
const NAME = "<img src=x id=pwn &a";
const ROOM = "<i id=pwn>2B</i>";
const LINE = `<script id=pwn>alert(1)</script><img id=pwn src=x onerror="alert(1)"> &lt; ${"W".repeat(200)}`;

test("names and chat that are full of HTML stay text everywhere", async (t) => {
	const server = await TestServer.start(t, "--room", ROOM);
	const [ann, board] = [await server.player(NAME, PHONE), await server.openPage(PROJECTOR, "/board")];
	const cy = await server.player("Cy", LAPTOP);
	await ann.says(LINE);
	await cy.sees(LINE, "#log");
	await ann.presses(/Pig/);
	await ann.fills("Target score", "1");
	await ann.presses("Open the table");
	await cy.sees(NAME, "#tables");
	await board.sees(NAME, "#tables");

	const ben = server.terminal("<b id=pwn", "join", await ann.tableCode());
	await ben.sees("Play again?");
	ben.types(`/say ${LINE}!`);
	await ann.sees(`${LINE}!`, "#log");
	await ann.sees("<b id=pwn", "#seats");
	await cy.presses("Standings");
	await cy.sees(NAME, "#sheet");
	// It lists only the winner, who may be either.
	await board.sees(/<(img|b) .*id=pwn/, "#ranks");
	for (const user of [ann, cy, board]) {
		await user.sees(ROOM, "h1");
		assert.deepEqual(await user.reads("#pwn"), []);
	}
	assert(await ann.tab.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));
});

test("even a slip in the page's own code could not turn text into markup", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const ann = await server.openPage(PHONE);
	const slip = () => document.body.insertAdjacentHTML("beforeend", "<b>");
	await assert.rejects(ann.tab.evaluate(slip), /TrustedHTML/);
	server.expectsError(/TrustedHTML/);
});
