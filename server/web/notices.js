// News that is no part of a table's story.

/** @import { Notice } from "./types.js" */
import { alertPlayer } from "./alert.js";
import { dropBanner, showBanner } from "./banners.js";
import { make } from "./dom.js";
import { acknowledge, showParting } from "./ending.js";
import { dropOffer, offerTable } from "./invitations.js";
import { chat, note } from "./log.js";
import { toast } from "./overlay.js";
import { session } from "./session.js";
import { signedIn } from "./sign-in.js";

/** @param {Notice} message */
export function showNotice({ notice, text }) {
	if (typeof notice === "string") return tellOfSaving(notice === "cannot_save", text);
	const { chat: said, hurry, invitation, invitation_ended, parting, renamed } = notice;
	if (said) return chat(said.from, said.text);
	// The clock is always in sight, and a sentence about it would soon be false.
	if (hurry) return alertPlayer();
	// So is the tournament's sentence, which stays true.
	if (notice.tournament || notice.tournament_open) return;
	if (parting) {
		// To a table that the player is on their way back to, the same request would mean to leave.
		if (session.link.isIdle && session.view?.code !== parting.table) acknowledge(parting.table);
		return session.pacer.add(() => showParting(parting, false), 0);
	}
	if (renamed && session.welcome) {
		session.welcome.you.name = renamed;
		signedIn(renamed);
	}
	note(text, "notice");
	if (invitation) return offerTable(text, invitation.code);
	if (invitation_ended) dropOffer(invitation_ended);
	toast(text);
}

/** @param {boolean} isPaused @param {string} text */
function tellOfSaving(isPaused, text) {
	note(text, "notice");
	if (isPaused) showBanner("saving", [make("p", "error", text)]);
	else dropBanner("saving");
}
