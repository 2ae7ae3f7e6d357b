// The page opens only with the key from the host's file.

/** @import { HostApp } from "./state.js" */
import { changedBox } from "../common/controls.js";
import { h } from "../common/dom.js";
import { remove, save } from "../common/storage.js";
import { EMPTY_STATE } from "./state.js";

/** @param {HostApp} app @param {string} key */
export function unlock(app, key) {
	save("sessionStorage", "host-key", key);
	app.set({ key });
	app.link.open();
}

/** @param {HostApp} app @param {string} reason */
export function lock(app, reason) {
	remove("sessionStorage", "host-key");
	app.set({ ...EMPTY_STATE, locked: reason });
}

/** @param {string} reason */
export const lockedScreen = (reason) =>
	h(
		"section.sign-in.panel",
		h("h2", "The host’s page"),
		h("p.error", { role: "alert" }, reason),
		h(
			"p",
			["In the terminal of ", h("b", "parlor host"), ", press ", h("b", "d"), ". "],
			["With ", h("b", "parlor-server"), ", open the file that it names as it starts."],
		),
		h("label", "Or choose that file here", h("input#key-file", { type: "file", accept: ".html", onchange: readFile })),
		h("p.faint", "Students play at ", h("a", { href: "/" }, "this link"), "."),
	);

/** A browser that is kept from opening files, as a snap is, can still be handed one. @param {HostApp} app @param {Event} change */
async function readFile(app, change) {
	const box = changedBox(change);
	const key = (await box.files?.[0]?.text())?.match(/name="key" value="(\w+)"/)?.[1];
	box.value = "";
	if (key) unlock(app, key);
	else lock(app, "That is not the file. Its name starts with host.");
}
