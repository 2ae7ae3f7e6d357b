// How the tournament stands for the player, above the lobby, the table and any sheet.

/** @import { State } from "../state.js" */
import { button } from "../../common/controls.js";
import { wordsNow } from "../../common/countdown.js";
import { h } from "../../common/dom.js";
import { leave } from "../leaving/leaving.js";

/** @param {State} state @param {string} id */
export function entryBar({ tournament, table, pause, now }, id) {
	if (!tournament) return null;
	const { sentence, is_following, call } = tournament.view;
	if (!sentence || !(is_following || table?.view.is_in_a_tournament)) return null;
	return h(
		"div.entry",
		{ id, class: [call && "called"] },
		h("p", pause ? wordsNow(sentence) : wordsNow(sentence, tournament.received, now)),
		call && button(call.label, (app) => leave(app, "go_to_game"), { keys: call.keys }),
	);
}
