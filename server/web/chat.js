// The chat box. A classmate at a terminal may tell of its commands, so those with a button work here too.

import { $, field, onSubmit } from "./dom.js";
import { showHint } from "./hint.js";
import { leave } from "./leaving.js";
import { showMore } from "./more.js";
import { toast } from "./overlay.js";
import { showReview } from "./review.js";
import { request } from "./session.js";
import { signOut } from "./sign-out.js";
import { showTournament, signUp, withdraw } from "./tournament.js";

/** @type {Record<string, (rest: string) => unknown>} */
const COMMANDS = {
	say: (say) => request({ say }),
	start: () => request("start"),
	rebuy: () => request("rebuy"),
	leave: () => leave(),
	"sign-out": signOut,
	hint: showHint,
	review: showReview,
	rules: showMore,
	tournament: (step) => (step === "join" ? signUp() : step === "leave" ? withdraw() : showTournament()),
};

onSubmit($("chat-form"), async () => {
	const line = field("line").value.trim();
	if (!line) return field("line").blur();
	const [, word = "say", rest] = line.match(/^(?:\/(\S*)\s*)?(.*)/s) ?? [];
	if (!Object.hasOwn(COMMANDS, word)) return toast("That was not sent. To say it, take away its first character.");
	field("line").value = "";
	try {
		await COMMANDS[word](rest);
	} catch (error) {
		field("line").value ||= line;
		throw error;
	}
});
