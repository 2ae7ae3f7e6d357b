/** @import { HostMessage, Overview } from "./types.js" */
import "../press-guard.js";
import { $, field } from "../dom.js";
import { refreshSheet, sheet } from "../overlay.js";
import { load, remove, save } from "../storage.js";
import { host } from "./orders.js";
import { showPeople } from "./people.js";
import { showResults } from "./results.js";
import { showRoom } from "./room.js";
import { offerTournaments, showTournament } from "./tournament.js";

/** @param {HostMessage} message */
function receive(message) {
	if (message.type === "overview") show(message);
	else if (message.type === "refused") lock("The room has been started afresh, so open this page again.");
	else {
		document.title = `${message.room} · Parlor host`;
		$("room").textContent = message.room;
		$("link").textContent = message.link;
		$("ssh").textContent = message.ssh ?? "";
		$("by-ssh").hidden = !message.ssh;
		offerTournaments(message.forms);
	}
}

/** @param {Overview} overview */
function show(overview) {
	host.overview = overview;
	for (const showPart of [showPeople, showRoom, showTournament, showResults]) showPart(overview);
	refreshSheet();
	if ($("console").hidden) [$("locked").hidden, $("console").hidden] = [true, false];
}

/** The key stays with this tab alone, and never enters its address. @param {string} key */
function unlock(key) {
	save("sessionStorage", "host-key", key);
	host.link.greeting = () => ({ key });
	host.link.open();
}

/** @param {string} reason */
function lock(reason) {
	remove("sessionStorage", "host-key");
	sheet.close();
	$("locked-reason").textContent = reason;
	[$("locked").hidden, $("console").hidden] = [false, true];
}

// A browser that is kept from opening files, as a snap is, can still be handed one.
field("key-file").onchange = async () => {
	const key = (await field("key-file").files?.[0]?.text())?.match(/name="key" value="(\w+)"/)?.[1];
	field("key-file").value = "";
	if (key) unlock(key);
	else lock("That is not the file. Its name starts with host.");
};
field("search").oninput = () => host.overview && showPeople(host.overview);
host.link.onmessage = (message) => receive(/** @type {HostMessage} */ (message));

const key = document.documentElement.dataset.key || load("sessionStorage", "host-key");
delete document.documentElement.dataset.key;
// So that a reload does not ask to send the form again.
history.replaceState(null, "", "/host");
if (key) unlock(key);
else lock("");
