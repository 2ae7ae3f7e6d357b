// The rules, and what else there is to do at a table.

/** @import { Offer } from "../../types.js" */
/** @import { State } from "../state.js" */
import { button, paragraphs } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { showForm } from "../lobby/new-table.js";
import { alertSwitches } from "../news/alert.js";
import { entryButton } from "../tournament/tournament.js";
import { offerButton } from "./offers.js";
import { tableLink } from "./share.js";

/** @param {State} state */
export function more(state) {
	if (!state.table) return null;
	const { view, rules } = state.table;
	const games = state.welcome?.games.map((it) =>
		button(it.name, (app) => showForm(app, it, view.code), { class: "grow" }),
	);
	const layOut = (/** @type {Offer} */ offer) =>
		offer.action === "invite" ? [h("h3", offer.label), h("div.row", games)] : offerButton({ ...offer, keys: "" });
	const extras = view.offers.filter((offer) => offer.prominence === "extra").map(layOut);
	const body = [
		paragraphs(rules),
		extras,
		view.is_in_a_tournament && state.tournament?.view.offer && entryButton(state.tournament.view.offer),
		alertSwitches(state),
		h("h3", "This table’s link"),
		tableLink(state, view.code),
	];
	return { title: view.friendly_title, body };
}
