// What comes of pressing something that the server has offered.

/** @import { Offer } from "./types.js" */
import { button, make } from "./dom.js";
import { showHint } from "./hint.js";
import { keyed } from "./keys.js";
import { leave } from "./leaving.js";
import { Refusal } from "./link.js";
import { sheet } from "./overlay.js";
import { showReview } from "./review.js";
import { request, session } from "./session.js";

/** @type {Record<string, (target: Offer["target"]) => unknown>} */
const ACTIONS = {
	open: (open) => request({ open }),
	regroup: (regroup) => request({ regroup }),
	start: () => request("start"),
	sit: (code) => sitOrWatch(`${code}`),
	watch: (watch) => request({ watch }),
	rebuy: () => request("rebuy"),
	hint: () => showHint().then(() => sheet.close()),
	review: showReview,
	remove: (remove) => request({ remove }).then(() => sheet.close()),
	leave: () => leave(),
};

/** @param {Offer} offer @param {string} [classes] */
export function offerButton({ action, target, label, keys }, classes) {
	return keyed(
		keys,
		button(label, () => ACTIONS[action](target), classes),
	);
}

/** The games that the people of a table can go on to. @param {Offer[]} offers @param {string} [classes] The first one's. */
export function together(offers, classes) {
	const buttons = offers.map((offer, at) => offerButton(offer, at ? "" : classes));
	return offers.length > 0 && make("div", "together", make("small", "faint", "With the same people"), ...buttons);
}

/** Someone else may have taken the last seat. @param {string} code */
export async function sitOrWatch(code) {
	try {
		await request({ join: code });
	} catch (error) {
		const hasNoSeat = error instanceof Refusal && ["table_full", "seats_reserved"].includes(error.kind);
		if (hasNoSeat && code !== session.view?.code) await request({ watch: code });
		else throw error;
	}
}
