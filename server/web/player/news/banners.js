// News that stays above the lobby or the table until it is dismissed, or its reason goes.

/** @import { Child } from "../../common/dom.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { toast } from "../../common/overlay.js";
import { codeBanner } from "../arriving/rejoin-code.js";
import { dismissGreedy, greedyOnScreen, greedyToJoin, joinGreedy } from "../greedy/play.js";
import { endingBanner } from "../leaving/ending.js";
import { leave } from "../leaving/leaving.js";
import { entryButton } from "../tournament/tournament.js";
import { dismissAnnouncement } from "./bulletin.js";
import { accept, decline } from "./invitations.js";

/** @param {State} state */
export const banners = (state) =>
	h(
		"div#banner",
		{ role: "status" },
		state.savingFault &&
			banner("saving", { words: h("p.error", state.savingFault) }, (app) => app.set({ savingFault: "" })),
		state.announcement && announcement(state.announcement),
		state.claim && claim(state.claim),
		state.table?.view.code !== state.watch.code &&
			state.endings.map((ending) =>
				banner(`ending ${ending.code}`, endingBanner(state, ending), (app) => dropEnding(app, ending.code)),
			),
		state.invitations.map(invitation),
		signUp(state),
		greedyInvitation(state),
		!greedyOnScreen(state) && codeOffer(state),
	);

/** @param {PlayerApp} app @param {string} code */
const dropEnding = (app, code) => app.set({ endings: app.state.endings.filter((it) => it.code !== code) });

/** @param {State["invitations"][0]} invitation */
function invitation({ code, text, label }) {
	const buttons = [
		button(label, (app) => accept(app, code), { class: "primary", keys: "a" }),
		button("No thanks", (app) => decline(app, code)),
	];
	return banner(`invitation ${code}`, { words: h("p", text), buttons }, (app) => decline(app, code));
}

/** @param {string} text */
const announcement = (text) =>
	banner(
		`announcement ${text}`,
		{ words: h("p#announcement", { tabindex: 0 }, h("b", "The host says: "), h("bdi", text)) },
		dismissAnnouncement,
	);

/** @param {string} text */
function claim(text) {
	/** @param {PlayerApp} app @param {boolean} agrees */
	const answer = (app, agrees) => {
		app.set({ claim: "" });
		return app.request({ hand_over: agrees });
	};
	const buttons = [
		button("No, keep my name here", (app) => answer(app, false), { class: "primary" }),
		button("Yes, move it there", (app) => answer(app, true)),
	];
	return banner("claim", { words: h("p", text), buttons }, (app) => answer(app, false));
}

/** @param {State} state */
function codeOffer(state) {
	const content = codeBanner(state);
	return content && banner("code", content, (app) => app.set({ codeOffer: "over" }));
}

/** For when the lobby's panel is out of sight. @param {State} state */
function signUp(state) {
	const { table, tournament, declined } = state;
	const view = tournament?.view;
	if (!(table ?? greedyOnScreen(state)) || view?.offer?.action !== "sign_up" || view.number === declined) return null;
	const content = { words: h("p", `Tournament: ${view.heading}.`), buttons: entryButton(view.offer) };
	return banner("tournament", content, (app) => app.set({ declined: view.number }));
}

/** @param {State} state */
function greedyInvitation(state) {
	if (!state.table || greedyToJoin(state)?.isDismissed !== false) return null;
	const words = h("p", "Greedy Pig has begun. You can finish here first.");
	const buttons = button("Join it now", (app) => leave(app, "leave", joinGreedy), { class: "primary" });
	return banner("greedy", { words, buttons }, dismissGreedy);
}

/** @param {string} key @param {{words: Child, buttons?: Child}} content @param {(app: PlayerApp) => void} dismiss */
const banner = (key, { words, buttons }, dismiss) =>
	h(
		"section.panel",
		{ key, mounted: toastIfOutOfSight },
		h("div", words),
		button("✕", dismiss, { class: "dismiss", "aria-label": "Dismiss" }),
		h("div.actions", buttons),
	);

/** @param {PlayerApp} app @param {HTMLElement} banner */
function toastIfOutOfSight(app, banner) {
	// On the way back to the lobby, the page has yet to scroll to its top.
	if (app.state.table && banner.getBoundingClientRect().bottom < 0) toast(app, `${banner.firstChild?.textContent}`);
}
