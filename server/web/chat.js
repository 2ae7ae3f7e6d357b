// The chat box. A classmate at a terminal may tell of its commands, so those with a button work here too.

import { $, field, onSubmit } from "./dom.js";
import { showHint } from "./hint.js";
import { leave } from "./leaving.js";
import { showMore } from "./more.js";
import { toast } from "./overlay.js";
import { showReview } from "./review.js";
import { request } from "./session.js";
import { signOut } from "./sign-out.js";
import { signUp, withdraw } from "./tournament.js";
import { showTournament, showTournaments } from "./tournament-results.js";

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
	tournament,
};

/** @param {string} typed */
function tournament(typed) {
	const step = typed.toLowerCase();
	if (step === "join") return signUp();
	if (step === "leave") return withdraw();
	if (step === "list") return showTournaments();
	return showTournament(/^\d+$/.test(step) ? Number(step) : undefined);
}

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
