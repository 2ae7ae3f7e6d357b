// The chat box. It takes the terminal's commands too, since the server's sentences mention them.

import { $, field, onSubmit } from "./dom.js";
import { leave } from "./offers.js";
import { toast } from "./overlay.js";
import { showHint } from "./reports.js";
import { showReview } from "./review.js";
import { request } from "./session.js";
import { showMore } from "./table.js";
import { showTournament, signUp } from "./tournament.js";

/** @type {Record<string, (rest: string) => unknown>} */
const COMMANDS = {
	say: (say) => request({ say }),
	start: () => request("start"),
	rebuy: () => request("rebuy"),
	leave: () => leave(),
	hint: showHint,
	review: showReview,
	rules: showMore,
	tournament: (step) => (step === "join" || step === "leave" ? signUp(step === "join") : showTournament()),
};

onSubmit($("chat-form"), async () => {
	const line = field("line").value.trim();
	if (!line) return field("line").blur();
	const [, word = "say", rest] = line.match(/^(?:\/(\S*)\s*)?(.*)/s) ?? [];
	if (!Object.hasOwn(COMMANDS, word)) return toast(`The commands here are /${Object.keys(COMMANDS).join(", /")}.`);
	field("line").value = "";
	try {
		await COMMANDS[word](rest);
	} catch (error) {
		field("line").value ||= line;
		throw error;
	}
});
