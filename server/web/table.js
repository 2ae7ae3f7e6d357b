/** @import { Offer, View } from "./types.js" */
import { updateHistory } from "./back.js";
import { dropBanner } from "./banners.js";
import { showDock } from "./dock.js";
import { $, button, fill, make, refill } from "./dom.js";
import { dropEnding } from "./ending.js";
import { Felt } from "./felt.js";
import { dropOffer } from "./invitations.js";
import { keyed } from "./keys.js";
import { showLobby } from "./lobby.js";
import { note } from "./log.js";
import { showMore } from "./more.js";
import { offerButton } from "./offers.js";
import { refreshSheet, sheet } from "./overlay.js";
import { session } from "./session.js";
import { offerSignUp } from "./tournament.js";

/** @type {Felt | null} */
let felt = null;

/** @param {View} view @param {number} received */
export function showTable(view, received) {
	const isElsewhere = session.view?.code !== view.code;
	if (isElsewhere) arrive(view.code);
	if (view.arrival || !felt) {
		[felt, session.rules] = [new Felt(view), view.rules ?? []];
		fill($("title"), make("span", "code", view.code), view.is_in_a_tournament ? "Tournament" : view.short_title);
	}
	session.played = !view.watching || (session.played && !view.arrival);
	session.view = view;
	[$("lobby").hidden, $("table").hidden] = [true, false];
	if (isElsewhere) offerSignUp();
	felt.show(view);
	tellStory(view);
	showTools(view.offers.filter((offer) => offer.prominence === "tool"));
	showDock(view, received);
	refreshSheet();
	updateHistory();
	// Where the table needs the whole screen, this takes the header out of its way.
	if (isElsewhere) scrollTo(0, $("stage").offsetHeight >= innerHeight ? $("stage").offsetTop : 0);
}

/** Clears away what belonged to the way here. @param {string} code */
function arrive(code) {
	sheet.close();
	showDock(null);
	dropEnding();
	dropOffer(code);
}

/** @param {View} view */
export function tellStory({ story }) {
	for (const { kind, text } of story) note(text, kind);
}

/** The last tool is always to leave, and stays last. @param {Offer[]} tools */
function showTools(tools) {
	refill($("tools"), tools, () => {
		const buttons = tools.map((offer) => offerButton(offer));
		const chat = button("Chat", () => $("line").focus());
		chat.id = "to-chat";
		return [...buttons.slice(0, -1), chat, keyed("m", button("More", showMore)), buttons.at(-1)];
	});
}

export function closeTable() {
	if (session.view) scrollTo(0, 0);
	[session.view, session.played, felt] = [null, false, null];
	showDock(null);
	dropBanner("saving");
	offerSignUp();
	showLobby();
	refreshSheet();
	updateHistory();
}
