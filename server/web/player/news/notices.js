// News that is no part of a table's story.

/** @import { FieldsOf, Message } from "../../common/link.js" */
/** @import { Notice } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { toast } from "../../common/overlay.js";
import { signedIn } from "../arriving/sign-in.js";
import { showParting } from "../leaving/ending.js";
import { receiveReaction } from "../table/reactions.js";
import { alertPlayer } from "./alert.js";
import { announce, pause, resume } from "./bulletin.js";
import { dropInvitation, invite } from "./invitations.js";
import { hear, note, removeLines, rename } from "./log.js";

/** @param {PlayerApp} app @param {Message<"notice">} message */
export function showNotice(app, { notice, text }) {
	if (typeof notice === "string") return showBareNotice(app, notice, text);
	/** @type {Partial<FieldsOf<Notice>>} */
	const fields = notice;
	const { chat, hurry, invitation, invitation_ended, parting, renamed, tournament, tournament_open } = fields;
	const { announcement, lines_removed, name_changed, name_claimed, paused } = fields;
	const { avatars, reaction, silenced } = fields;
	if (avatars) return app.set({ avatars: new Map([...app.state.avatars, ...avatars]) });
	if (reaction) return receiveReaction(app, reaction);
	if (silenced !== undefined) return app.set({ isSilenced: silenced });
	if (chat) return hear(app, chat);
	if (lines_removed) return removeLines(app, lines_removed);
	if (announcement) return announce(app, announcement);
	if (paused !== undefined) return pause(app, paused);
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

/** @param {PlayerApp} app @param {Extract<Notice, string>} notice @param {string} text */
function showBareNotice(app, notice, text) {
	if (notice === "announcement_ended") return announce(app, "");
	if (notice === "resumed") return resume(app);
	if (notice === "muted" || notice === "unmuted") app.set({ isMuted: notice === "muted" });
	note(app, text, "notice");
	if (notice === "cannot_save" || notice === "saving_again") {
		return app.set({ savingFault: notice === "cannot_save" ? text : "" });
	}
	toast(app, text);
}
