// The chat box. A classmate at a terminal may tell of its commands, so those with a button work here too.

/** @import { Reaction } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { boxOf } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { openSheet, toast } from "../../common/overlay.js";
import { profile } from "../arriving/profile.js";
import { showCode } from "../arriving/rejoin-code.js";
import { leave } from "../leaving/leaving.js";
import { signOut } from "../leaving/sign-out.js";
import { showReview } from "../review/review.js";
import { showHint } from "../table/dock/hint.js";
import { more } from "../table/more.js";
import { showTournament, showTournaments } from "../tournament/results.js";
import { signUp, withdraw } from "../tournament/tournament.js";

/** @type {Record<string, (app: PlayerApp, rest: string) => unknown>} */
const COMMANDS = {
	say: (app, say) => app.request({ say }),
	react: (app, word) => app.request({ react: /** @type {Reaction} */ (word.toLowerCase()) }),
	face: (app) => openSheet(app, profile),
	start: (app) => app.request("start"),
	rebuy: (app) => app.request("rebuy"),
	leave: (app) => leave(app),
	"sign-out": signOut,
	hint: showHint,
	code: showCode,
	review: showReview,
	rules: (app) => openSheet(app, more),
	tournament,
};

/** @param {PlayerApp} app @param {string} typed */
function tournament(app, typed) {
	const step = typed.toLowerCase();
	if (step === "join") return signUp(app);
	if (step === "leave") return withdraw(app);
	if (step === "list") return showTournaments(app);
	return showTournament(app, /^\d+$/.test(step) ? Number(step) : null);
}

const BOX = {
	"aria-label": "Chat",
	placeholder: "Say something",
	autocomplete: "off",
	maxlength: 600,
	enterkeyhint: "send",
};

export const chatForm = () => h("form.row", { onsubmit: send }, h("input#line", BOX), h("button", "Send"));

/** @param {PlayerApp} app @param {Event} submission */
async function send(app, submission) {
	const box = boxOf(submission, "line");
	const line = box.value.trim();
	if (!line) return box.blur();
	const [, word = "say", rest] = line.match(/^(?:\/(\S*)\s*)?(.*)/s) ?? [];
	if (!Object.hasOwn(COMMANDS, word)) return toast(app, "That was not sent. To say it, take away its first character.");
	box.value = "";
	try {
		await COMMANDS[word](app, rest);
	} catch (error) {
		box.value ||= line;
		throw error;
	}
}
