// Matches, series and queues, and going on to another game together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, SMALL_PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

test("a match shows its round, its leader and what each needs, and ends on a podium", async (t) => {
	const server = await TestServer.start(t, "--draws", "10,10,11,10,8,10,10,11,10,8,10,10,11,10,8");
	const ann = await server.player("Ann", SMALL_PHONE);
	const ben = server.terminal("Ben", "join", await ann.opens(/TwentyOne/, { Rounds: "3", Seats: "2" }));
	ben.types("5", "n", "5", "n", "5", "n", "y");
	await ann.sees("Round 1 of 3.", "#standing");
	await ann.stakes("Bet", "4");
	await ann.sees("The least bet is $5.00");
	await ann.presses("$10", "Bet $10", "Stand");

	await ann.sees("Round 2 of 3. Ann leads with $110.00.", "#standing");
	await ann.sees("You won $10.00.", "#dock");
	await ann.seesPicture("Cards 10, 8: total 18");
	await ann.presses("Bet $10", "Stand");
	await ann.sees("needs to win over $60.00 to be sure", "#seats");
	await ann.reloads();
	await ann.sees("is $30.00 behind the leader", "#seats");
	await ann.presses("All in", "Bet $120", "Stand");

	await ann.sees("Ben wants another.", "#dock");
	const podium = await ann.reads(".podium li");
	assert.deepEqual(podium, ["Ann1st$240.00", "Ben2nd$85.00"]);
	await ann.presses("Yes");
	await ann.sees("Bet (you have $100.00)");
});

test("the standings can be ranked by matches", async (t) => {
	const server = await TestServer.start(t);
	const ben = await server.player("Ben", PHONE);
	await ben.opens(/Pig/, { Against: "hold20", "Target score": "1" });
	await ben.presses("No");
	const ann = server.terminal("Ann", "join", await ben.opens(/TwentyOne/, { Seats: "2" }));
	await ann.sees("Round 1 of 8.");
	ann.types("/leave");
	await ben.sees("You won the match with $100.00.");
	await ben.presses("Standings", "By Matches");
	await ben.sees("Ranked by matches won");
	assert.deepEqual(
		(await ben.reads("#sheet :is(th, td):nth-child(-n+3)")).join(),
		"#,Player,Matches,1,Ben,1-0-0,2,Ann,0-0-1",
	);

	const board = await server.openPage(LAPTOP, "/board");
	await board.sees("1-0-0");
	assert.equal((await board.reads("#ranks li"))[0], "1Ben1-0-0");
});

test("someone in the queue sees their place, the streak and the series, also after a reload", async (t) => {
	const server = await TestServer.start(t, "--draws", "6,6,1,6,2");
	const ann = server.terminal("Ann", "pig", "--target", "5", "--winner-stays");
	const code = await ann.tableCode();
	const ben = server.terminal("Ben", "join", code);
	ann.types("y");
	ben.types("y");
	await ben.sees("Series: Ann 1, Ben 1.");
	const cy = await server.player("Cy", PHONE);
	await cy.presses("Queue");
	await cy.reloads();
	await cy.sees("You are number 1 in the queue.", "#dock");
	await cy.sees("Series: Ann 1, Ben 1.", "#standing");

	ann.types("y");
	ben.types("y");
	await cy.sees("Streak: Ben has won 2 games in a row.", "#standing");
	await cy.sees("Ann", "#queue");
	await cy.presses("Yes");
	await cy.sees("You are number 1 in the queue.", "#dock");
});

test("a loser reads the review in the queue, keeps their place unless they agree, and can queue again", async (t) => {
	const server = await TestServer.start(t, "--draws", "6,1,2");
	const ann = server.terminal("Ann", "pig", "--target", "5", "--winner-stays");
	const code = await ann.tableCode();
	const cy = await server.player("Cy", PHONE);
	await cy.visits(`${server.link}/t/${code}`);
	await cy.sees("Play again?");
	const [ben, di] = [server.terminal("Ben", "join", code), server.terminal("Di", "join", code)];
	await cy.sees("Ben", "#queue");
	await cy.sees("Di", "#queue");
	await cy.presses("Craps");
	await cy.sees("You give up your place, and others are waiting.");
	await cy.presses("Stay", "Yes");
	ann.types("y");
	await cy.sees(/You are number \d in the queue/, "#dock");
	await cy.presses("Review");
	await cy.sees("You lost", "#sheet");
	await cy.presses("Close");
	await Promise.all([ben.kill(), di.kill()]);
	await cy.sees("(offline)", "#queue");

	await cy.presses("Leave", "Leave the table", "Pig again");
	await cy.sees(/You are number \d in the queue/, "#dock");
	assert.equal(await cy.tableCode(), code);
});

test("when a table has closed, its people go on to another game with one press each", async (t) => {
	const server = await TestServer.start(t, "--draws", "6");
	const ann = await server.player("Ann", PHONE);
	const code = await ann.opens(/Pig/, { "Target score": "5" });
	const ben = await server.player("Ben", PHONE, `/t/${code}`);
	const cy = await server.player("Cy", PHONE, `/t/${code}`);
	await cy.sees("You are watching.");
	await ann.presses("No");
	await ben.sees("You lost 0 to 6, and Ann declined a rematch.", "#banner");

	await ben.presses("TwentyOne match");
	await ann.presses("Join them");
	await cy.presses("Join them");
	for (const player of [ann, ben, cy]) await player.sees("Bet (you have $100.00)");
});
