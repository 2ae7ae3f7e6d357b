// The ways in, and beside them the room or its tournament.

/** @import { Message } from "../common/link.js" */
/** @import { Board } from "../types.js" */
/** @import { State } from "./main.js" */
import { h } from "../common/dom.js";
import { roomPanels } from "./room.js";
import { soundButton } from "./sounds.js";
import { tournamentPanels } from "./tournament.js";

/** @param {State} state @param {Message<"room">} room @param {Board} board */
export function board(state, { room, link, ssh, contests }, board) {
	const { layout, panels } = tournamentPanels(state, board) ?? roomPanels(state, board, contests);
	const wayIn = (/** @type {string} */ id, /** @type {string} */ text) =>
		h("p", { id, style: { "--letters": text.length } }, text);
	const { is_paused, pause_words, announcement } = board.bulletin;
	const bulletin = h(
		"div#bulletin",
		{ role: "status", style: { "--letters": `${pause_words ?? ""}${announcement ?? ""}`.length } },
		is_paused && h("p#pause", h("b", "Paused"), " ", h("bdi", pause_words)),
		announcement && h("p#announcement", h("bdi", announcement)),
	);
	const main = h(
		"main#board",
		{ class: layout },
		layout !== "end" && [
			h("div#ways-in", wayIn("link", link), ssh && wayIn("ssh", ssh)),
			h(
				"section#invitation.felt",
				layout !== "round" && h("h1#room", room),
				h("img#qr", { src: "/qr.svg", alt: "QR code of the room’s link" }),
				h("p#head-count", `Scan to play\n${board.players} here`),
			),
		],
		panels,
	);
	return [bulletin, main, soundButton(state)];
}
