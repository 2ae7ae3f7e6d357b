// A table: its title and tools, the felt, and the dock.

/** @import { Step } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
/** @import { Table } from "./steps.js" */
import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { openSheet } from "../../common/overlay.js";
import { greedyOnScreen } from "../greedy/play.js";
import { dock } from "./dock/dock.js";
import { felt } from "./felt.js";
import { more } from "./more.js";
import { offerButton } from "./offers.js";
import { bubbles, reactionButtons } from "./reactions.js";

/** @param {State} state @param {Table} table */
export function table(state, table) {
	const { view } = table;
	const title = h("h2#title", h("span.code", view.code), view.is_in_a_tournament ? "Tournament" : view.short_title);
	return h(
		"section#table",
		{ key: view.code },
		h("div.row", title, tools(view)),
		reactionButtons(state),
		bubbles(state),
		felt(state, table),
		dock(state, table),
	);
}

/** The last tool is always to leave, and stays last. @param {Step} view */
function tools({ offers }) {
	const buttons = offers.filter((offer) => offer.prominence === "tool").map((offer) => offerButton(offer));
	return h(
		"div#tools.row",
		buttons.slice(0, -1),
		chatButton(),
		button("More", (app) => openSheet(app, more), { keys: "m?" }),
		buttons.at(-1),
	);
}

export const chatButton = () => button("Chat", () => document.getElementById("line")?.focus(), { id: "to-chat" });

/** @param {State} state */
const gameOnScreen = (state) => state.table?.view.code ?? greedyOnScreen(state)?.view.game;

/** Where a table needs the whole screen, this takes the header out of its way. @param {PlayerApp} app @param {State} before */
export function scrollToTheTable({ state }, before) {
	if (gameOnScreen(state) === gameOnScreen(before)) return;
	const stage = document.getElementById("stage");
	scrollTo(0, gameOnScreen(state) && stage && stage.offsetHeight >= innerHeight ? stage.offsetTop : 0);
}
