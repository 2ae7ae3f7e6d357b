// The ways in, and beside them the room or its tournament. Greedy Pig has the board to itself.

import { h } from "../common/dom.js";
/** @import { Message } from "../common/link.js" */
/** @import { Board, Bulletin } from "../types.js" */
/** @import { State } from "./main.js" */
import { named } from "../common/pictures/avatar.js";
import { greedyBoard } from "./greedy/greedy.js";
import { qrCode } from "./panels.js";
import { roomPanels } from "./room.js";
import { soundButton } from "./sounds.js";
import { tournamentPanels } from "./tournament/tournament.js";

/** @param {State} state @param {Message<"room">} room @param {Board} board */
export const board = (state, room, board) => [
	bulletin(board.bulletin),
	state.greedy ? greedyBoard(state, room, state.greedy) : roomBoard(state, room, board),
	soundButton(state),
];

/** @param {Bulletin} bulletin */
const bulletin = ({ is_paused, pause_words, announcement }) =>
	h(
		"div#bulletin",
		{ role: "status", style: { "--letters": `${pause_words ?? ""}${announcement ?? ""}`.length } },
		is_paused && h("p#pause", h("b", "Paused"), " ", h("bdi", pause_words)),
		announcement && h("p#announcement", h("bdi", announcement)),
	);

/** @param {State} state @param {Message<"room">} room @param {Board} board */
function roomBoard(state, { room, link, ssh, contests }, board) {
	const { layout, panels } = tournamentPanels(state, board) ?? roomPanels(state, board, contests);
	const [newest] = board.arrivals;
	const wayIn = (/** @type {string} */ id, /** @type {string} */ text) =>
		h("p", { id, style: { "--letters": text.length } }, text);
	return h(
		"main#board",
		{ class: layout },
		h("div#ways-in", wayIn("link", link), ssh && wayIn("ssh", ssh)),
		h(
			"section#invitation.felt",
			layout !== "tournament" && h("h1#room", room),
			qrCode(),
			h("p#head-count", `Scan to play\n${board.players} here`),
			layout === "room" && newest && h("p#newest.arrival", { key: newest.id }, named(state, newest, "happy")),
		),
		panels,
	);
}
