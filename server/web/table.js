/** @import { Offer, View } from "./types.js" */
import { showDock } from "./dock.js";
import { $, button, fill, make, paragraphs, refill } from "./dom.js";
import { Felt, invitation } from "./felt.js";
import { keyed } from "./keys.js";
import { showLobby } from "./lobby.js";
import { note } from "./log.js";
import { showForm } from "./new-table.js";
import { leave, offerButton } from "./offers.js";
import { banner, openSheet, sheet } from "./overlay.js";
import { openReview } from "./review.js";
import { request, session } from "./session.js";

/** @type {Felt | null} */
let felt = null;
/** @type {string[]} */
let rules = [];

/** @param {View} view @param {number} received */
export function showTable(view, received) {
	if (view.arrival || !felt) {
		if (session.view?.code !== view.code) {
			sheet.close();
			banner([]);
			scrollTo(0, 0);
		}
		[felt, rules] = [new Felt(view), view.rules ?? []];
		fill($("title"), make("span", "code", view.code), view.short_title);
	}
	session.played = view.you !== null || (session.played && !view.arrival);
	session.view = view;
	[$("lobby").hidden, $("table").hidden] = [true, false];
	// So that a reload comes back here, and does not turn a watcher into a player.
	const path = `/t/${view.code}${session.played ? "" : "#watch"}`;
	if (location.pathname + location.hash !== path) history.replaceState(null, "", path);
	felt.show(view);
	for (const { kind, text } of view.story) note(text, kind);
	showTools(view.offers.filter((offer) => offer.prominence === "tool"));
	showDock(view, received);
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

/** @param {string[]} result How it ended. */
export function closeTable(result) {
	if (session.view) history.replaceState(null, "", "/");
	[session.view, session.played, felt] = [null, false, null];
	showDock(null);
	banner(result, result.length > 0 && reviewButton());
	showLobby();
}

/** It shows once the server is known to have a review. Someone may leave before any result. */
function reviewButton() {
	const review = Object.assign(make("button", "", "Review"), { type: "button", hidden: true });
	request("review").then(
		(answer) => Object.assign(review, { hidden: false, onclick: () => openReview(answer) }),
		() => {},
	);
	return review;
}

/** @param {string} text @param {string} code */
export function offerTable(text, code) {
	const go = () => leave(() => request({ join: code }));
	banner([text], button(`Go to ${code}`, go, "primary"));
}

export function showMore() {
	if (!session.view) return;
	const { code, title, offers } = session.view;
	const games = (session.welcome?.games ?? []).map((game) => button(game.name, () => showForm(game, code), "grow"));
	/** @type {(offer: Offer) => HTMLElement[]} */
	const layOut = (offer) =>
		offer.action === "invite"
			? [make("h3", "", offer.label), make("div", "row", ...games)]
			: [offerButton({ ...offer, keys: "" })];
	openSheet(
		title,
		...paragraphs(rules),
		...offers.filter((offer) => offer.prominence === "extra").flatMap(layOut),
		make("h3", "", "This table’s link"),
		...invitation(code),
	);
}
