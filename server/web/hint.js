// A hint, for as long as the table is in the position that it is about.

import { $, fill, make, paragraphs } from "./dom.js";
import { request, session } from "./session.js";

let shownFor = "";

/** The server answers about the present, so the screen first catches up with it. */
function latestPosition() {
	session.pacer.skip();
	return position();
}

const position = () => `${session.view?.code} ${session.view?.position}`;

export async function showHint() {
	const askedIn = latestPosition();
	const [advice, ...figures] = (await request("hint")).lines;
	if (latestPosition() !== askedIn) return;
	shownFor = askedIn;
	const why = make("details", "", make("summary", "", advice), ...paragraphs(figures));
	fill($("hint"), figures.length ? why : make("p", "", advice));
}

export function dropStaleHint() {
	if (shownFor !== position()) fill($("hint"));
}
