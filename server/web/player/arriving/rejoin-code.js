// The code that gets a name back on another device. It is on the screen only when it has been asked for.

/** @import { PlayerApp, State } from "../state.js" */
import { button, paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { closeSheet, openFixedSheet } from "../../common/overlay.js";

/** The code with its owner's name, so that a photo has both. @param {PlayerApp} app */
export async function fetchCode(app) {
	const { reply, lines } = await app.request("rejoin_code");
	app.set({ codeOffer: "over" });
	return [h("p#rejoin-code", h("small", h("bdi", app.state.entry.name)), reply.rejoin_code), paragraphs(lines)];
}

/** @param {PlayerApp} app */
export const showCode = async (app) =>
	openFixedSheet(app, "Your rejoin code", await fetchCode(app), button("Done", closeSheet, { class: "primary" }));

export const codeButton = () => button("Show my rejoin code", showCode);

/** Offers the code after a first game, to someone who has never seen it. @param {PlayerApp} app */
export async function offerTheCode(app) {
	const { codeOffer, table, endings } = app.state;
	const hasAResult = endings.some((it) => it.review) || table?.view.offers.some((it) => it.action === "review");
	if (codeOffer !== "not yet" || !hasAResult) return;
	app.set({ codeOffer: "over" });
	const answer = await app.request("account").catch(() => null);
	if (answer?.reply.account.has_code === false) app.set({ codeOffer: "open" });
}

/** At a table the offer is one short line, and only between games. @param {State} state */
export const codeLine = ({ codeOffer, table }) =>
	codeOffer === "open" &&
	table?.view.stage === "between" &&
	button("Show my rejoin code, for next time", showCode, { id: "code-offer" });

/** @param {State} state */
export const codeBanner = ({ codeOffer, table, welcome }) =>
	codeOffer === "open" && !table && { words: h("p", welcome?.code_offer), buttons: codeButton() };
