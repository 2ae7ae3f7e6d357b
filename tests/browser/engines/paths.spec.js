// The page's main paths, between two browsers of each engine.

import { test } from "node:test";
import { ENGINES } from "./browser.js";
import { startRoom } from "./room.js";

/** @import { User } from "./user.js" */

/** Every table starts from the head of this list, so each number is both a card and a die's face. */
const DRAWS = "6,5,6,5,5,6";

for (const engine of ENGINES) {
	test(`in ${engine.name}, two people sign in, chat, play each game, reload and leave`, async (t) => {
		const room = await startRoom(t, "--draws", DRAWS);
		const [ann, ben] = [await room.newUser(engine), await room.newUser(engine)];
		await ann.visits(room.link);
		await ann.enters("Ann");
		await playPig(ann, ben);
		await playCraps(ann, ben);
		await playTwentyOne(ann);
	});
}

/** Ben arrives by the table's link, before he has a name. @param {User} ann @param {User} ben */
async function playPig(ann, ben) {
	await ann.opensTable(/Pig/, { target: "10" });
	await ben.visits(await ann.driver.getCurrentUrl());
	await ben.enters("Ben");
	await ben.seesPicture("Die: 6");
	await ben.says("Good luck");
	await ann.sees("Good luck", "#log");
	await ann.presses("Roll");
	await ben.sees("Ann wins 11 to 0.");
	await ann.sees("Ann wins 11 to 0.");
	await ann.leaves();
}

/** @param {User} ann @param {User} ben */
async function playCraps(ann, ben) {
	await ann.opensTable(/Craps/);
	await ben.visits(await ann.driver.getCurrentUrl());
	await ann.sees("Ben", "#seats");
	await ann.presses("Start now");
	await ann.stakes("Bet", "12");
	await ben.stakes("Bet", "7");
	await ann.sees("Ann wins $12.00.");
	await ben.sees("Ben wins $7.00.");
	await ben.leaves();
	await ann.leaves();
}

/** @param {User} ann */
async function playTwentyOne(ann) {
	await ann.opensTable(/TwentyOne/);
	await ann.presses("Start now");
	await ann.sees("Round 1 of 8.");
	await ann.stakes("Bet", "20");
	await ann.seesPicture("Cards 6, 5: total 11");
	await ann.driver.navigate().refresh();
	await ann.seesPicture("Cards 6, 5: total 11");
	await ann.presses("Stand");
	await ann.sees("Ann wins $20.00.");
	await ann.leaves();
}
