// The tables, the switches, and what else concerns the whole room.

/** @import { Control, Overview } from "./types.js" */
import { $, button, field, input, make, onSubmit, paragraphs, refill } from "../dom.js";
import { openLiveSheet, openSheet } from "../overlay.js";
import { showList } from "./keyed-list.js";
import { ask, controlButton, give, host, nameForm } from "./orders.js";

/** The refused names that the host has seen, which are no longer news. @type {string[]} */
let lookedAt = [];

/** @param {[string, Control]} row */
const withControl = ([words, control]) => make("li", "", make("bdi", "grow", words), controlButton(control));

/** @param {Overview} overview */
export function showRoom({ warnings, tables, switches, refused_names, banned_addresses }) {
	refill($("warnings"), warnings, () => paragraphs(warnings));
	$("tables-title").textContent = `Tables: ${tables.length}`;
	showList($("open-tables"), tables, () => make("li"), tableWords);
	refill($("switches"), switches, () => switches.map(switchLabel));
	refill($("banned-addresses"), banned_addresses, () =>
		banned_addresses.map(([address, lift]) => withControl([`${address} is banned.`, lift])),
	);
	// They are behind a button, since this screen may be the one on the projector.
	const count = refused_names.filter(([name]) => !lookedAt.includes(name)).length;
	const words = `The word filter has stopped ${count === 1 ? "a name" : `${count} names`}.`;
	refill($("refused-names"), count, () => (count ? [make("p", "", words), button("Look", offerToAllow)] : []));
}

/** @param {Overview["tables"][0]} table */
function tableWords({ title, players, close }) {
	const names = players.flatMap((name, at) => [at > 0 && ", ", make("bdi", "", name)]);
	return [make("p", "grow", make("b", "", title), " ", make("span", "faint", ...names)), controlButton(close)];
}

/** It moves only once the server has saved the change. @param {Overview["switches"][0]} which */
function switchLabel({ label, is_on, flip }) {
	const box = input(label, { type: "checkbox", checked: is_on });
	box.onclick = (press) => {
		press.preventDefault();
		return give(flip, `${label} is ${is_on ? "off" : "on"}.`);
	};
	return make("label", "check", box, label);
}

function offerToAllow() {
	const refused = host.overview?.refused_names ?? [];
	lookedAt = refused.map(([name]) => name);
	const list = refused.length > 0 && make("ul", "list", ...refused.map(withControl));
	openSheet(
		"Let a name past the word filter",
		list && make("p", "faint", "It has stopped these. Allow any that is a real name."),
		list,
		nameForm("A name to allow", "Allow", (name) => ({ allow_name: name })),
	);
}

function showChat() {
	const line = (/** @type {string[]} */ [name, text]) =>
		make("p", "", make("b", "", make("bdi", "", name)), " ", make("bdi", "", text));
	openLiveSheet(
		"Chat, the latest first",
		() => host.overview?.chat,
		(lines) => (lines.length ? lines.map(line) : [make("p", "faint", "No one has said anything.")]),
	);
}

onSubmit($("announce"), async () => {
	await give({ announce: field("announcement").value }, "Everyone has been told.");
	field("announcement").value = "";
});
$("allow-name").onclick = offerToAllow;
$("read-chat").onclick = showChat;
$("status").onclick = async () => openSheet("Server status", ...paragraphs((await ask({ order: "status" })).lines));
