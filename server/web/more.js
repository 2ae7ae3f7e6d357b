// The rules, and what else there is to do at a table.

/** @import { Offer } from "./types.js" */
import { alertSwitch } from "./alert.js";
import { button, make, paragraphs } from "./dom.js";
import { showForm } from "./new-table.js";
import { offerButton } from "./offers.js";
import { openLiveSheet } from "./overlay.js";
import { session } from "./session.js";
import { tableLink } from "./share.js";

export function showMore() {
	if (!session.view) return;
	const { code, title } = session.view;
	const extras = () => session.view?.offers.filter((offer) => offer.prominence === "extra");
	openLiveSheet(title, extras, (offers) => [
		...paragraphs(session.rules),
		...offers.flatMap((offer) => layOut(offer, code)),
		alertSwitch(),
		make("h3", "", "This table’s link"),
		tableLink(code),
	]);
}

/** @param {Offer} offer @param {string} code @returns {HTMLElement[]} */
function layOut(offer, code) {
	if (offer.action !== "invite") return [offerButton({ ...offer, keys: "" })];
	const games = (session.welcome?.games ?? []).map((game) => button(game.name, () => showForm(game, code), "grow"));
	return [make("h3", "", offer.label), make("div", "row", ...games)];
}
