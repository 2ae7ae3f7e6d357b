// What someone sees before they are in.

/** @import { PlayerApp, State } from "../state.js" */
/** @import { Door, Entry } from "./sign-in.js" */
import { boxOf, button, focus } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { remove } from "../../common/storage.js";
import { card } from "../pieces/cards.js";
import { die } from "../pieces/die.js";
import { showDoor, signIn } from "./sign-in.js";

/** @param {State} state */
export const door = ({ door, entry }) =>
	door && (door.asks === "continue" ? continueAs(entry.name) : nameForm(door, entry));

/** Each try has a new form, in which the box to put right has the focus. @param {Door} door @param {Entry} entry */
function nameForm({ asks, error, farewell, tries }, { name, password }) {
	/** @param {string} id @param {string} label @param {object} props */
	const box = (id, label, props) =>
		h("label", { key: id }, label, h("input", { id, name: id, mounted: asks === id ? focus : undefined, ...props }));
	const secret = { type: "password", autocomplete: "off" };
	return h(
		"form#sign-in.sign-in.panel",
		{ key: tries, onsubmit: comeIn },
		h("div.art", { "aria-hidden": "true" }, die(5), card(10), card(11)),
		h("h2", "Pull up a chair"),
		h("p.faint", "TwentyOne, Pig and Craps, for play money."),
		box("name", "Your name", { value: name, required: true, autocomplete: "nickname", spellcheck: "false" }),
		(asks === "password" || !!password) && box("password", "The room’s password", { ...secret, value: password }),
		asks === "pin" && box("pin", "If the name is yours, its PIN", secret),
		farewell && h("p#farewell", { role: "status" }, farewell),
		h("p.error", { role: "alert" }, error),
		h("button.primary.big", "Come in"),
	);
}

/** @param {PlayerApp} app @param {Event} submission */
function comeIn(app, submission) {
	const [name, password, pin] = ["name", "password", "pin"].map((box) => boxOf(submission, box)?.value);
	signIn(app, { name, password, pin });
}

/** @param {string} name */
const continueAs = (name) =>
	h(
		"form#continue.sign-in.panel",
		{ onsubmit: (app) => signIn(app, { name }) },
		h("h2", `Continue as ${name}?`),
		h("p.faint", "That is who played in this browser last."),
		h("button.primary.big", { mounted: focus }, `Continue as ${name}`),
		button("I am someone else", beSomeoneElse),
	);

/** @param {PlayerApp} app */
function beSomeoneElse(app) {
	remove("localStorage", "name");
	showDoor(app, { asks: "name" });
}
