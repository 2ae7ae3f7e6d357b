// Other tables that the player has been invited or linked to.

/** @import { PlayerApp } from "../state.js" */
import { Refusal } from "../../common/link.js";
import { leave } from "../leaving/leaving.js";
import { sitOrWatch } from "../table/offers.js";

/** @param {PlayerApp} app @param {string} code @param {string} text */
export function invite(app, code, text, label = "Join them") {
	dropInvitation(app, code);
	app.set({ invitations: [...app.state.invitations, { code, text, label }] });
	// The others are waiting, so it comes into sight, unless that would take the chat from under a thumb.
	const stage = document.getElementById("stage");
	if (stage && stage.getBoundingClientRect().top < 0 && document.activeElement?.id !== "line") stage.scrollIntoView();
}

/** @param {PlayerApp} app @param {string} code */
export const dropInvitation = (app, code) =>
	app.set({ invitations: app.state.invitations.filter((it) => it.code !== code) });

/** Whoever invited is told, so that they do not wait. @param {PlayerApp} app @param {string} code */
export function decline(app, code) {
	dropInvitation(app, code);
	app.request({ decline: code }).catch(() => {});
}

/** The table is tried first, so that no one gives up a seat for one that has closed. @param {PlayerApp} app @param {string} code */
export async function accept(app, code) {
	try {
		await sitOrWatch(app, code);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		if (["no_such_table", "malformed"].includes(error.kind)) dropInvitation(app, code);
		if (error.kind !== "already_seated") throw error;
		await leave(app, { go_to: code }, () => sitOrWatch(app, code));
	}
}
