// What comes of pressing something that the server has offered.

/** @import { Offer } from "../../types.js" */
/** @import { PlayerApp } from "../state.js" */
import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { Refusal } from "../../common/link.js";
import { closeSheet } from "../../common/overlay.js";
import { attempt, leave } from "../leaving/leaving.js";
import { showReview } from "../review/review.js";
import { showHint } from "./dock/hint.js";

/** @param {PlayerApp} app @param {Offer} offer */
function take(app, offer) {
	switch (offer.action) {
		case "start":
		case "rebuy":
			return app.request(offer.action);
		case "open":
			return app.request({ open: offer.target });
		case "watch":
			return app.request({ watch: offer.target });
		case "sit":
			return sitOrWatch(app, offer.target);
		case "regroup":
			return attempt(app, { regroup: offer.target }, () => app.request({ regroup: offer.target }));
		case "remove":
			return app.request({ remove: offer.target }).then(() => closeSheet(app));
		case "hint":
			return showHint(app).then(() => closeSheet(app));
		case "review":
			return showReview(app);
		case "leave":
			return leave(app);
	}
}

/** @param {Offer} offer @param {string} [classes] */
export const offerButton = (offer, classes) =>
	button(offer.label, (app) => take(app, offer), { keys: offer.keys, class: classes });

/** The games that the people of a table can go on to. @param {Offer[]} offers @param {string} [classes] The first one's. */
export function together(offers, classes) {
	const buttons = offers.map((offer, at) => offerButton(offer, at ? "" : classes));
	return offers.length > 0 && h("div.together", h("small.faint", "With the same people"), buttons);
}

/** Someone else may have taken the last seat. @param {PlayerApp} app @param {string} code */
export async function sitOrWatch(app, code) {
	try {
		await app.request({ join: code });
	} catch (error) {
		const hasNoSeat = error instanceof Refusal && ["table_full", "seats_reserved"].includes(error.kind);
		if (hasNoSeat && code !== app.state.table?.view.code) await app.request({ watch: code });
		else throw error;
	}
}
