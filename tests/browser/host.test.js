import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { classList, crowd } from "./harness/crowd.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { layoutFaults } from "./harness/layout.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

const NAMES = ["José", "李明", "=1+1"];

/** @param {User} tess @param {string} name @param {string[]} buttons */
async function manages(tess, name, ...buttons) {
	await tess.presses(new RegExp(`^${name}\\b`), ...buttons);
}

/** One round of Pig, by Emma on her phone and three others. @param {TestServer} server @param {User} tess @param {User} emma */
async function runsATournament(server, tess, emma) {
	await tess.picks("Game", "Pig, in rounds");
	await tess.fills("Target", "2");
	await tess.fills("Rounds", "1", "#tournament");
	await tess.presses("Open sign-up");
	await emma.presses("Sign up");
	await (await crowd(server, NAMES)).play(true);
	await tess.sees("Signed up: 4.");
	await tess.presses("Start", "Yes, start");
	await tess.sees(/It is over/, "#tournament");
}

test("a teacher runs two classes from the page, and has both spreadsheets afterwards", CHROMIUM_ONLY, async (t) => {
	// Whoever rolls first wins at once, so no one has a move to make.
	const server = await TestServer.start(t, "--class", "Period 3", "--draws", "6");
	let tess = await server.openHostPage(LAPTOP);
	await tess.sees("No one has come yet.");
	const emma = await server.player("Emma", PHONE);
	await tess.sees("1 here");
	await tess.fills("Tell everyone", "Phones out");
	await tess.presses("Announce");
	await emma.sees("Phones out");
	await manages(tess, "Emma", "Mute");
	await tess.sees("muted", "#present");
	await emma.says("hello");
	await emma.sees("The host has muted you.");
	await runsATournament(server, tess, emma);
	const fromThePage = await tess.downloads("Download tournament 1");
	assert.equal(fromThePage.name, "Period 3 tournament 1.csv");

	// Emma's tab is left open, and another Emma sits down at it.
	await server.restart("--class", "Period 4", "--draws", "6");
	await tess.sees("The room has been started afresh");
	await emma.sees("Another class or room is here now.");
	tess = await server.openHostPage(LAPTOP);
	await tess.sees("No one has come yet.");
	await emma.enters("Emma");
	await emma.says("hello");
	await emma.sees("hello", "#log");
	await tess.presses("Read the chat");
	await tess.sees("hello", "#chat");
	assert.deepEqual(await tess.reads("#chat bdi"), ["Emma", "hello"]);
	await tess.presses("Close");
	await runsATournament(server, tess, emma);

	await server.restart("--class", "period3");
	await emma.presses("Continue as Emma");
	await emma.sees("Welcome to Period 3, Emma.");
	await emma.says("hello");
	await emma.sees("The host has muted you.");

	await server.kill();
	for (const period of ["3", "4"]) {
		server.runOnHost("results", "1", "--class", `Period ${period}`, "--output", `${period}.csv`);
		const [headings, ...rows] = server.readFile(`${period}.csv`).trimEnd().split("\r\n");
		assert.match(headings, /^\ufeffrank,name,points/);
		assert.deepEqual(rows.map((row) => row.split(",")[1]).sort(), ["'=1+1", "Emma", "José", "李明"]);
	}
	assert.equal(server.readFile("3.csv"), fromThePage.text);
});

test("every control is a press, and what cannot be undone is asked about first", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--class", "7/B", "--draws", "2,2,2");
	const tess = await server.openHostPage(LAPTOP);
	const [ann, ben] = [await server.openPage(PHONE), await server.player("Ben", PHONE)];
	await ann.enters("Dick");
	await ann.sees("The room's word filter stops that name.");
	await tess.sees("The word filter has stopped a name.");
	await tess.seesNo("Dick");
	await tess.presses("Look", "Close");
	await tess.seesNo("The word filter has stopped");
	await tess.presses("Allow a name");
	await tess.pressesIn("#sheet li", "Allow");
	await tess.sees("That name is now let in.");
	await ann.enters("Dick");
	await manages(tess, "Dick", "Rename");
	await tess.fills("The new name", "Ben");
	await tess.presses("Rename");
	await tess.sees("That name is taken or reserved.");
	await tess.fills("The new name", "Ann");
	await tess.presses("Rename");
	await ann.sees("The host has renamed you Ann.");

	const code = await ann.opens(/Craps/);
	await tess.sees(`Craps · ${code}`, "#present");
	await tess.pressesIn("#open-tables", "Close");
	await tess.presses("Yes, close");
	await tess.sees("Tables: 0");

	await tess.pressesBox("Chat");
	await ben.sees("Chat is off.");
	await manages(tess, "Ben", "Ban", "Cancel");
	await manages(tess, "Ben", "Send out", "Yes, send out");
	await ben.sees("The host has sent you out of the room.");
	await manages(tess, "Ben", "Ban", "Yes, ban");
	await tess.sees("banned", "#absent");
	await manages(tess, "Ben", "Lift the ban");
	await manages(tess, "Ben", "Free the name", "Yes, free the name");
	await tess.sees("name freed", "#absent");

	await manages(tess, "Ann", "Forget");
	await tess.sees("This cannot be undone.");
	await tess.takesPicture("host-warning");
	await tess.checksLegibility("a warning");
	await tess.presses("Yes, forget");
	await ann.sees("The host has erased your name");
	await tess.seesNo("Ann", "#people");
	assert.doesNotMatch(await ann.tab.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /ann|dick/i);
	assert.match((await tess.downloads("Today’s standings")).name, /^7.B standings \d{4}-\d\d-\d\d\.csv$/);
});

test("the host's file opens the page, which outlasts a reload", async (t) => {
	const tess = await (await TestServer.start(t, "--class", "Period 3")).openHostPage(LAPTOP);
	await tess.presses("Open sign-up");
	await tess.sees("Signed up: 0.");
	await tess.reloads();
	await tess.presses("Call it off", "Yes, call it off");
	await tess.sees("called off");
});

test("a winner who is forgotten leaves the list of results too", async (t) => {
	const server = await TestServer.start(t, "--draws", "6");
	const tess = await server.openHostPage(LAPTOP);
	await runsATournament(server, tess, await server.player("Emma", PHONE));
	await tess.sees("won by", "#results");
	const results = `${await tess.reads("#results")}`;
	const winner = ["Emma", ...NAMES].find((name) => results.includes(name));
	await tess.pressesIn("#present", new RegExp(`^${winner?.replace("+", ".")}`));
	await tess.presses("Forget", "Yes, forget");
	await tess.sees("Former player", "#results");
});

test("the key stays out of the address and off the screen, and other tabs go without", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const key = readFileSync(server.hostFile, "utf8").match(/value="(\w{64})"/)?.[1] ?? assert.fail();
	const tess = await server.openHostPage(LAPTOP);
	await tess.reloads();
	await tess.sees("Students open");
	assert.equal(await tess.address(), `http://127.0.0.1:${server.port}/host`);
	assert(!(await tess.source()).includes(key));
	assert.deepEqual(await tess.page.context().storageState(), { cookies: [], origins: [] });

	await tess.opensNewTab("/host");
	await tess.sees("In the terminal of");
	await tess.seesNo("Students open");
	await tess.page.getByLabel("Or choose that file").setInputFiles(server.hostFile);
	await tess.sees("Students open");
});

test("a class of thirty is in sight at once, with those who hold it up", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--class", "Period 3");
	const tess = await server.openHostPage({ viewport: { width: 1366, height: 700 } });
	await tess.picks("Game", "Pig, in rounds");
	await tess.presses("Open sign-up");
	const names = classList(30);
	const students = await crowd(server, names);
	await tess.sees("Signed up: 30.");
	await tess.sees("It can start when the tournament is over.", "#greedy");
	await tess.seesNoButton("Start Greedy Pig");
	await tess.takesPicture("host-signing-up");
	await students.drop(names.slice(0, 1));
	await students.play(true);
	await tess.presses("Start", "Yes, start");
	await tess.sees(/\d+ s left: not connected/, "#present");
	await tess.sees("29 here · 1 offline");
	await tess.seesNo("The tournament begins");
	await tess.takesPicture("host");
	const box = await tess.page.locator("#present").boundingBox();
	assert(box && box.y + box.height <= 700);
	for (const width of [1366, 900, 400]) {
		await tess.page.setViewportSize({ width, height: 700 });
		assert.deepEqual(await tess.tab.evaluate(layoutFaults, "#console"), []);
		await tess.checksLegibility(`${width} px`);
	}
	await tess.takesPicture("host-narrow");
});
