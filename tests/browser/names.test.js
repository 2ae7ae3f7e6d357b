// Getting one's own name back, and no one else's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { classList } from "./harness/crowd.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE } from "./harness/engine.js";
import { HOST, NEW_HOST } from "./harness/proxy.js";
import { TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

test("thirty browsers are back under their own names at a new address, after one press", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--class", "Period 3");
	const [names, students] = [classList(30), /** @type {User[]} */ ([])];
	for (const name of names) students.push(await server.player(name, PHONE));
	const table = await students[0].opens(/Craps/);
	await Promise.all(students.map((student) => student.visits("about:blank")));
	await server.restart("--class", "Period 3");

	for (const [at, student] of students.entries()) {
		await student.visits(server.link.replace(HOST, NEW_HOST));
		await student.enters(names[at]);
	}
	await students[2].takesPicture("whose-name");
	for (const student of students) await student.presses("That's me");
	const host = await server.openHostPage(LAPTOP);
	await host.sees("Asking to come back: 30");
	await host.takesPicture("claims");
	await host.presses("Let them all in");
	for (const [at, student] of students.entries()) await student.seesButton(names[at], "nav");
	assert.equal(await students[0].tableCode(), table);
	await host.sees("30 here");
	assert.deepEqual(await host.reads("#absent button"), [], "no one has become a second player");
});

test("two who claim one name are told apart by number, and a holder is asked", async (t) => {
	const server = await TestServer.start(t);
	const [ann, host] = [await server.player("Ann", PHONE), await server.openHostPage(LAPTOP)];
	const [first, second] = [await server.openPage(PHONE), await server.openPage(PHONE)];
	for (const [at, user] of [first, second].entries()) {
		await user.enters("ann");
		await user.checksLegibility("whose name");
		await user.presses("That's me");
		await user.sees(`${at + 1}`, "#claim-number");
	}
	const third = await server.openPage(PHONE);
	await third.enters("Ann");
	await third.presses("That's me");
	await host.sees("Asking to come back: 3");
	await third.presses("Choose another name");
	await host.sees("Asking to come back: 2");
	assert.deepEqual(await third.reads("#name"), ["Ann 2"]);
	await first.checksLegibility("waiting for the host");
	await first.takesPicture("waiting");
	await host.sees("More than one asks for this name.");
	await host.seesNoButton("Let them all in");
	await host.checksLegibility("the requests");
	await host.takesPicture("contested");
	await host.pressesIn("#claims li:last-child", "Let in");
	await first.sees("You have not been given that name.");
	assert.deepEqual(await first.reads("input"), []);
	await ann.sees("shows the number 2. Is it yours?");
	await ann.takesPicture("holder");
	await ann.presses("Yes, move it there");
	await second.sees("Welcome to Parlor, Ann.");
	await ann.sees("Your name has moved");
});

test("the code is offered after a first game, until it has been seen", async (t) => {
	const server = await TestServer.start(t, "--draws", "3,4");
	const ann = await server.player("Ann", PHONE);
	const plays = async () => {
		await ann.opens(/Craps/, { Seats: "1" });
		await ann.stakes("Bet", "5");
		await ann.sees("Play again?");
	};
	await plays();
	await ann.seesButton(/rejoin code/, "#dock");
	await ann.takesPicture("code-line");
	await ann.presses("Leave");
	await ann.seesButton("Review", "#banner");
	await ann.takesPicture("code-offer");
	await ann.readsTheCode();
	await ann.reloads();
	await plays();
	await ann.presses("Leave");
	await ann.seesButton("Review", "#banner");
	await ann.seesNo("rejoin code");
});

/** Every token that the page sends from now on, in this tab. @param {User} user */
function recordTokens(user) {
	/** @type {string[]} */
	const sent = [];
	user.page.on("websocket", (socket) =>
		socket.on("framesent", ({ payload }) => sent.push(...(`${payload}`.match(/[0-9a-f]{64}/g) ?? []))),
	);
	return sent;
}

/** @param {User} user */
const tokenOf = async (user) => JSON.stringify(await user.stored()).match(/[0-9a-f]{64}/)?.[0] ?? assert.fail();

/** Fills the browser's storage as an earlier release did. @param {User} user @param {Record<string, string>} stored */
const hasOnly = (user, stored) =>
	user.tab.evaluate((stored) => {
		const id = document.documentElement.dataset.class;
		localStorage.clear();
		sessionStorage.clear();
		for (const [key, value] of Object.entries(stored))
			localStorage.setItem(`parlor${id ? `-${id}` : ""}.${key}`, value);
	}, stored);

/** Another teacher's class of the same name comes to the same address. @param {TestServer} server @param {string} owner */
function passTo(server, owner) {
	server.owner = owner;
	return server.restart("--class", "Period 3");
}

test("a token is not sent to another teacher's class of the same name", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t, "--class", "Period 3");
	const ann = await server.player("Ann", PHONE);
	const own = await tokenOf(ann);
	const sent = recordTokens(ann);
	await passTo(server, "another teacher");
	await ann.sees("Another class or room is here now.");
	await ann.enters("Ann");
	await ann.sees("Welcome to Period 3, Ann.");
	assert.ok(sent.length > 0 && !sent.includes(own));
	await passTo(server, "host");
	await ann.presses("Continue as Ann");
	await ann.sees("Welcome to Period 3, Ann.");
	assert.equal(sent.at(-1), own);
});

test("a token that 0.2.0 stored outlasts another server's refusal, and is bound to its own", async (t) => {
	const server = await TestServer.start(t, "--class", "Period 3");
	const ann = await server.player("O’Neil", PHONE);
	const own = await tokenOf(ann);
	await hasOnly(ann, { name: "O’Neil", "token.o’neil": own });
	await ann.visits("about:blank");

	await passTo(server, "another teacher");
	await ann.visits(server.link);
	await ann.enters("O'Neil");
	await ann.presses("O'Neil", "Sign out", "Sign out now");
	await ann.sees("You have signed out");
	await passTo(server, "host");
	await ann.opensNewTab();
	await ann.presses("Continue as O’Neil");
	await ann.sees("Welcome to Period 3, O’Neil.");
	const keys = Object.entries(await ann.stored()).flatMap(([key, value]) => (value.includes(own) ? key : []));
	assert.match(keys.join(" "), /^parlor-\w+\.player\.\w{32}$/);
});

test("an earlier release's token is found under its own spelling first, and then under any other", async (t) => {
	const server = await TestServer.start(t);
	const [user, ben] = [await server.player("Ann", PHONE), await server.player("Ben", PHONE)];
	const [anns, bens] = [await tokenOf(user), await tokenOf(ben)];
	// 0.1.0 kept a token for each spelling that was tried, even one that was refused.
	const stored = { "token.o'neil": anns, "token.o’neil": bens, "token.jo-jo": "0".repeat(64), "token.jo—jo": anns };
	for (const [typed, player] of Object.entries({ "O'Neil": "Ann", "O’Neil": "Ben", "Jo-Jo": "Ann" })) {
		await hasOnly(user, stored);
		await user.reloads();
		await user.enters(typed);
		await user.seesButton(player, "nav");
	}
	await user.opensNewTab();
	await user.presses("I am someone else");
	assert.deepEqual(await user.stored(), {});
});

test("a rename shows in what was said before it, and the host merges two names", async (t) => {
	const server = await TestServer.start(t);
	const [maya, ben] = [await server.player("Maya 2", PHONE), await server.player("Ben", LAPTOP)];
	await server.terminal("Maya", "tables").sees("Welcome");
	await maya.says("hello");
	await ben.seesButton("Maya 2", "#log");
	const host = await server.openHostPage(LAPTOP);
	await host.presses(/^Maya 2/, "Merge into another name");
	await host.pressesIn("#sheet", "Maya");
	await host.sees("Merge Maya 2 into Maya?");
	await host.presses("Yes, merge");
	await ben.seesButton("Maya", "#log");
	await maya.sees("The host has renamed you Maya.");
	await host.seesNo("Not here");
});

test("a class list is shown back before it is used, and the host links the rest", async (t) => {
	const server = await TestServer.start(t, "--class", "Period 3");
	const students = [await server.player("jose", PHONE), await server.player("Zed", PHONE)];
	const host = await server.openHostPage(LAPTOP);
	await host.presses("Add a class list");
	await host.fills("Names", "12345");
	await host.presses("Check the list");
	await host.sees("No names were found");
	await host.fills("Names", "Period 3\nGarcía, José\nLee, Ann\n\n<b>Quirke</b>, Ben");
	await host.presses("Check the list");
	await host.sees('Passed over: "Period 3".');
	assert.deepEqual(await host.reads("#reading li"), ["José García", "Ann Lee", "Ben <b>Quirke</b>"]);
	assert.deepEqual(await host.reads("#missing"), []);
	await host.takesPicture("reading");
	await host.presses("Use this list");
	await host.sees("Class list: 1 of 3 here");
	await host.checksLegibility("the class list");
	await host.takesPicture("class-list");
	await host.pressesIn("#class-list", "Zed");
	await host.pressesIn("#sheet", "Ben <b>Quirke</b>");
	await host.sees("Class list: 2 of 3 here");
	await host.pressesIn("#missing", "Ann Lee");
	await host.presses("Forget", "Yes, forget");
	await host.sees("Class list: 2 of 2 here");
	for (const student of students) assert.doesNotMatch(await student.source(), /García|Quirke|Ann Lee/);

	await host.presses("Edit the list");
	await host.fills("Names", " ");
	await host.presses("Check the list", "Remove it");
	await host.seesButton("Add a class list");
});
