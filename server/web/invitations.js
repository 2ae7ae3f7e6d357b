// Other tables that the player has been invited or linked to.

import { dropBanner, showBanner } from "./banners.js";
import { $, button, make } from "./dom.js";
import { leave } from "./leaving.js";
import { Refusal } from "./link.js";
import { sitOrWatch } from "./offers.js";

/** @param {string} text @param {string} code */
export function offerTable(text, code) {
	showBanner(
		`table ${code}`,
		[make("p", "", text)],
		button(`Go to ${code}`, () => goTo(code), "primary"),
	);
	// The others are waiting, so it comes into sight, unless that would take the chat from under a thumb.
	const isAbove = $("banner").getBoundingClientRect().top < 0;
	if (isAbove && document.activeElement !== $("line")) $("stage").scrollIntoView();
}

/** @param {string} code */
export const dropOffer = (code) => dropBanner(`table ${code}`);

/** The table is tried first, so that no one gives up a seat for one that has closed. @param {string} code */
async function goTo(code) {
	try {
		await sitOrWatch(code);
	} catch (error) {
		if (!(error instanceof Refusal)) throw error;
		if (["no_such_table", "malformed"].includes(error.kind)) dropOffer(code);
		if (error.kind !== "already_seated") throw error;
		const question = `Leave this table and go to ${code}?`;
		await leave({ question, confirm: `Go to ${code} anyway`, next: () => sitOrWatch(code) });
	}
}
