// The tables, the switches, and what else concerns the whole room.

/** @import { OpenTable, Overview, Switch } from "../types.js" */
/** @import { HostApp, State } from "./state.js" */
import { button, checkbox, names, paragraphs } from "../common/controls.js";
import { h } from "../common/dom.js";
import { openFixedSheet, openSheet } from "../common/overlay.js";
import { controlButton, give, withControl } from "./orders.js";
import { offerToAllow, showPerson } from "./people.js";

/** @param {Overview} overview */
export const tablesPanel = ({ tables }) =>
	h(
		"section.panel",
		{ "aria-label": "Tables" },
		h("h2", `Tables: ${tables.length}`),
		h("ul#open-tables.list", tables.map(table)),
	);

/** @param {OpenTable} table */
const table = ({ id, title, players, close }) =>
	h("li", { key: id }, h("p.grow", h("b", title), " ", h("span.faint", names(players))), controlButton(close));

/** @param {Overview} overview */
export function roomPanel({ switches, banned_addresses }) {
	const bans = banned_addresses.map(([address, lift]) => withControl(`${address} is banned.`, lift));
	return h(
		"section.panel",
		{ "aria-label": "Room" },
		h("h2", "Room"),
		h("div#switches", switches.map(roomSwitch)),
		h("ul.list", bans),
		h(
			"div#room-actions.actions",
			button("Read the chat", (app) => openSheet(app, chat)),
			button("Allow a name", offerToAllow),
			button("Status", showStatus),
		),
	);
}

/** It moves only once the server has saved the change. @param {Switch} which */
function roomSwitch({ label, is_on, flip }) {
	/** @param {HostApp} app @param {MouseEvent} press */
	const onclick = (app, press) => {
		press.preventDefault();
		return give(app, flip, `${label} is ${is_on ? "off" : "on"}.`);
	};
	return checkbox(label, { checked: is_on, onclick });
}

/** @param {State} state */
function chat({ overview }) {
	const lines = overview?.chat.map(chatLine);
	const body = lines?.length ? h("ul#chat.list", lines) : h("p.faint", "There is no recent chat to show.");
	return { title: "Chat, the latest first", body };
}

/** @param {Overview["chat"][0]} line */
const chatLine = ([{ id, name }, text, number]) =>
	h(
		"li",
		{ key: number },
		button(h("bdi", name), (app) => showPerson(app, id, name)),
		h("bdi.grow", text),
		button("Remove", (app) => app.request({ order: { remove_line: { name, number } } })),
	);

/** @param {HostApp} app */
const showStatus = async (app) =>
	openFixedSheet(app, "Server status", paragraphs((await app.request({ order: "status" })).lines));
