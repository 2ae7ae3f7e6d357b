// How a table has ended for the player, and what to do next.

/** @import { Departed, Offer, Parting } from "./types.js" */
import { dropBanner, hasBanner, showBanner } from "./banners.js";
import { make } from "./dom.js";
import { note } from "./log.js";
import { offerButton, together } from "./offers.js";
import { openReview } from "./review.js";
import { request, session } from "./session.js";

/** The table that the banner is about. @type {{code: string, again?: Offer | null, together?: Offer[]}} */
let latest = { code: "" };

/** @param {Departed} departure */
export function showEnding({ code, result, ending }) {
	if (!result.length && !ending) return;
	latest = { code, again: ending?.again, together: ending?.together };
	const headlines = ending?.headlines.map(({ text, emphasis }) => make("h2", emphasis, text)) ?? [];
	for (const { text } of ending?.headlines ?? []) note(text, "notice");
	const story = make("p", ending ? "faint" : "", result.join(" "));
	// Until the round is over, the server's latest review could be of an earlier table.
	showBanner("ending", [...headlines, story], againButton(), ending && !ending.awaits_result && reviewButton());
}

/** Tells of what happened at a table after the player had gone. @param {Parting} parting @param {boolean} wasOffline */
export function showParting({ table, lines }, wasOffline) {
	const told = lines.slice(-6).join(" ");
	note(told, "notice");
	const words = wasOffline
		? [make("b", "", `While you were away from table ${table}:`), make("p", "", told)]
		: [make("b", "", told)];
	if (latest.code === table && hasBanner("ending")) showBanner("ending", words, againButton(), reviewButton());
	else showBanner("parting", words, !session.view && reviewButton());
}

export const dropEnding = () => dropBanner("ending");

/** Tells the server that the end of a table has been seen. @param {string} code */
export const acknowledge = (code) => request({ leave: code }).catch(() => {});

const againButton = () =>
	latest.again ? offerButton(latest.again, "primary") : together(latest.together ?? [], "primary");

/** It shows once the server is known to have a review, which it lacks while others finish the round. */
function reviewButton() {
	const review = Object.assign(make("button", "", "Review"), { type: "button", hidden: true });
	request("review").then(
		(answer) => Object.assign(review, { hidden: false, onclick: () => openReview(answer) }),
		() => {},
	);
	return review;
}
