import assert from "node:assert/strict";
import { test } from "node:test";
import { crowd } from "./harness/crowd.js";
import { CHROMIUM_ONLY, LAPTOP, PHONE, PROJECTOR } from "./harness/engine.js";
import { PATIENT, TestServer } from "./harness/server.js";

/** @import { User } from "./harness/user.js" */

/** The sentence is in sight, and is again after a reload. @param {User} user @param {RegExp} sentence */
async function isTold(user, sentence, within = "#entry") {
	await user.sees(sentence, within);
	await user.reloads();
	await user.sees(sentence, within);
	const [{ top, bottom }] = await user.measures(`${within} p`);
	assert(top >= 0 && bottom <= PHONE.viewport.height, `${sentence} is out of sight`);
	await user.takesPicture(`told-${Date.now()}`);
}

test("a phone is told one true sentence in every state, and again after a reload", async (t) => {
	const server = await TestServer.start(t, "--draws", "2,2", ...PATIENT);
	const ann = await server.player("Ann", PHONE);
	const tess = server.terminal("Tess", "--admin", "pig", "--target", "50", "--computer");
	tess.types("/open-tournament 100 3", "/tournament join");
	await ann.sees("Signed up: 1");
	await ann.opens(/Pig/, { Against: "hold20" });
	await ann.presses("Sign up");
	await isTold(ann, /^You are in\. You will be seated when it begins\.$/);

	tess.types("/start-tournament");
	await isTold(ann, /^Round 1 of 3: you play Tess\. Go to your game within \d\d\ss, or you forfeit\.$/);
	const seconds = async () => Number(`${await ann.reads("#entry")}`.match(/(\d+)\ss,/)?.[1]);
	await ann.sees(new RegExp(`within ${(await seconds()) - 2}\\s`), "#entry");
	await ann.presses("More");
	await ann.pressesIn("#sheet", "Go to your game");
	await isTold(ann, /^Round 1 of 3: you play Tess\. Waiting for Tess \(\d\d\ss\)\.$/);
	await ann.presses("Ann", "Your games");
	await ann.sees("You have not finished a game yet.");
	await ann.sees("Waiting for Tess", "#sheet");

	tess.types("/leave");
	await isTold(ann, /^Round 1 of 3: you play Tess\.$/);
	await ann.sees("Tournament", "#title");
	const cy = await server.player("Cy", PHONE);
	await cy.sees("You can sign up, and play from round 2.");
	await cy.presses("Sign up");
	await isTold(cy, /^You are in from round 2\. Games still going: 1\.$/);

	await ann.presses("Leave");
	await ann.sees("It counts in the tournament.");
	await ann.presses("Leave the table");
	await isTold(ann, /^You lose by forfeit: you left the game\. The next round is in \d+\ss\.$/);
	await isTold(ann, /^Round 2 of 3: you have a bye, which is worth a win\. Games still going: 1\.$/);
	await ann.sees("Cy", "#seats");
	await ann.presses("Clap");
	await cy.sees("Ann", "#bubbles");
	await ann.sees("you have a bye", "#entry");

	await cy.presses("Leave", "Leave the table");
	await ann.sees(/you have a bye, which is worth a win\. The next round is in/, "#entry");
	await ann.sees("Round 3 of 3: you play Cy.", "#entry");
	const di = await server.player("Di", PHONE);
	await isTold(di, /too late to play/, "#tournament");
	await di.seesNoButton("Sign up");
	await cy.presses("Leave", "Leave the table");
	await isTold(ann, /^It is over, and Tess wins! Your points: 2\. Your place: 2 of 3\.$/, "#tournament");
});

test("an earlier tournament is shown and downloaded, under the names of today", CHROMIUM_ONLY, async (t) => {
	const server = await TestServer.start(t);
	const [ann, tess] = [await server.player("Ann", PHONE), server.terminal("Tess", "--admin")];
	tess.types("/open-tournament 100 1", "/tournament join");
	await ann.presses("Sign up");
	await ann.sees("Signed up: 2");
	tess.types("/start-tournament");
	await ann.sees("Tess", "#seats");
	tess.types("/leave");
	await ann.sees("finished after round 1", "#tournament");
	await ann.presses("All places and tie-breaks");
	tess.types("/rename Ann > =José");
	await ann.sees("=José", "#sheet");
	await ann.presses("Close");
	tess.types("/open-tournament twentyone 2");

	await ann.presses("All tournaments");
	await ann.sees("Pig to 100, finished after round 1: 2 players, won by =José");
	await ann.presses("Show 1");
	await ann.page.getByRole("row", { name: "1 =José 1 0 105" }).waitFor();
	assert.equal(
		(await ann.downloads("Download for a spreadsheet")).text,
		"\ufeffrank,name,points,wins,losses,opponents_points,margin\r\n1,'=José,1,1,0,0,105\r\n2,Tess,0,0,1,1,-105\r\n",
	);
});

test("a phone that is still at its last game reviews it, signs up, and is fetched", async (t) => {
	const server = await TestServer.start(t, "--draws", "3,4");
	const [ann, board] = [await server.player("Ann", PHONE), await server.openPage(PROJECTOR, "/board")];
	const tess = server.terminal("Tess", "--admin");
	await ann.presses(/Craps/);
	await ann.picks("Seats", "1");
	await ann.presses("Open the table");
	await ann.stakes("Bet", "5");
	await ann.presses("Review");
	await ann.sees("You won by luck.", "#sheet");
	await ann.presses("Close");

	tess.types("/open-tournament 100 1", "/tournament join");
	await ann.presses("Sign up");
	await board.sees("Signed up: 2");
	tess.types("/start-tournament");
	await ann.sees("Tess", "#seats");
});

test("a timed tournament is offered first, and a phone joins late, rests, plays on and sees its places", async (t) => {
	const server = await TestServer.start(t, ...PATIENT);
	const [tess, ann] = [await server.openHostPage(LAPTOP), await server.player("Ann", PHONE)];
	await tess.fills("Minutes", "5");
	await tess.presses("Open sign-up");
	await tess.sees("Pig to 50, 5 minutes: signing up");
	await crowd(server, ["Ben", "Cy", "Di"]);
	await tess.presses("Start", "Yes, start");
	await ann.sees("You can sign up, and play at once.");
	await ann.presses("Sign up");
	await isTold(ann, /^You play (Ben|Cy|Di)\. Time left: 4:\d\d\.$/);
	await ann.presses("Standings");
	await ann.sees("Ties go by all that was scored in games.", "#sheet");
	await ann.presses("Close", "More", "Rest", "Leave", "Leave the table");
	await ann.sees("You forfeited your last game: you left the game. You are resting. Your results stand.");
	await tess.sees("resting", "#places");
	assert.equal((await tess.reads("#places bdi")).length, 4);
	await ann.presses("Play on");
	await ann.sees(/Finding your next rival|^You play/, "#entry");
	await tess.presses("End now", /^Yes/);
	await ann.sees(/^It is over, and \w+ wins!/, "#tournament");
	await ann.presses("Standings");
	await ann.sees("Pig to 50, 5 minutes: finished", "#sheet");
});
