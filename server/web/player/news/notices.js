// News that is no part of a table's story.

/** @import { FieldsOf, Message } from "../../common/link.js" */
/** @import { Notice } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { toast } from "../../common/overlay.js";
import { signedIn } from "../arriving/sign-in.js";
import { showParting } from "../leaving/ending.js";
import { alertPlayer } from "./alert.js";
import { dropInvitation, invite } from "./invitations.js";
import { hear, note, rename } from "./log.js";

/** @param {PlayerApp} app @param {Message<"notice">} message */
export function showNotice(app, { notice, text }) {
	if (typeof notice === "string") {
		note(app, text, "notice");
		return app.set({ savingFault: notice === "cannot_save" ? text : "" });
	}
	/** @type {Partial<FieldsOf<Notice>>} */
	const fields = notice;
	const { chat, hurry, invitation, invitation_ended, parting, renamed, tournament, tournament_open } = fields;
	const { name_changed, name_claimed } = fields;
	if (chat) return hear(app, chat.from, chat.text);
	if (name_changed) return rename(app, name_changed);
	if (name_claimed) {
		alertPlayer(app.state);
		return app.set({ claim: text, sheet: null });
	}
	// The clock is always in sight, and a sentence about it would soon be false.
	if (hurry) return alertPlayer(app.state);
	// So is the tournament's sentence, which stays true.
	if (tournament || tournament_open) return;
	if (parting) return showParting(app, parting, false);
	const { welcome } = app.state;
	if (renamed && welcome) signedIn(app, { ...welcome, you: { ...welcome.you, name: renamed } });
	note(app, text, "notice");
	if (invitation) return invite(app, invitation.code, text);
	if (invitation_ended) dropInvitation(app, invitation_ended);
	toast(app, text);
}
