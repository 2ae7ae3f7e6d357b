// What someone sees before they are in.

/** @import { Child } from "../../common/dom.js" */
/** @import { PlayerApp, State } from "../state.js" */
/** @import { Door, Entry } from "./sign-in.js" */
import { boxOf, button, focus } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { die } from "../../common/pictures/die.js";
import { card } from "../pieces/cards.js";
import { askTheHost, chooseAnotherName, connect, showDoor, signIn } from "./sign-in.js";
import { forgetEveryone } from "./tokens.js";

/** A shared computer's browser must not offer to save it, as it would a password. */
const CODE = { type: "password", autocomplete: "one-time-code", required: true };

/** @param {State} state */
export function door({ door, entry }) {
	if (!door) return null;
	const screens = { continue: continueAs, whose: whoseName, proof, name: nameForm, password: nameForm };
	return screens[door.asks](door, entry);
}

/** Each try has a new form. @param {Door} door @param {(app: PlayerApp, submission: Event) => unknown} onsubmit @param {Child[]} body */
const form = ({ tries }, onsubmit, ...body) => h("form#sign-in.sign-in.panel", { key: tries, onsubmit }, body);

/** @param {string} id @param {string} label @param {boolean} hasFocus @param {object} props */
const box = (id, label, hasFocus, props) =>
	h("label", { key: id }, label, h("input", { id, name: id, mounted: hasFocus ? focus : undefined, ...props }));

/** The box to put right has the focus. @param {Door} door @param {Entry} entry */
const nameForm = (door, { name, password }) =>
	form(
		door,
		(app, sent) => signIn(app, { name: boxOf(sent, "name").value, password: boxOf(sent, "password")?.value }),
		h("div.art", { "aria-hidden": "true" }, die(5), card(10), card(11)),
		h("h2", "Pull up a chair"),
		h("p.faint", "TwentyOne, Pig and Craps, for play money."),
		box("name", "Your name", door.asks === "name", {
			value: name,
			required: true,
			autocomplete: "nickname",
			spellcheck: "false",
		}),
		(door.asks === "password" || !!password) &&
			box("password", "The room’s password", door.asks === "password", {
				type: "password",
				autocomplete: "off",
				value: password,
			}),
		door.farewell && h("p#farewell", { role: "status" }, door.farewell),
		h("p.error", { role: "alert" }, door.error),
		h("button.primary.big", "Come in"),
	);

/** @param {Door} door @param {Entry} entry */
const continueAs = (door, { name }) =>
	form(
		door,
		(app) => signIn(app, { name }),
		h("h2", "Continue as ", h("bdi", name), "?"),
		h("p.faint", "That is who played in this browser last. If you are someone else, it forgets them."),
		h("button.primary.big", { mounted: focus }, `Continue as ${name}`),
		button("I am someone else", beSomeoneElse),
	);

/** @param {PlayerApp} app */
function beSomeoneElse(app) {
	forgetEveryone();
	showDoor(app, { asks: "name" });
}

/** @param {Door} door @param {Entry} entry */
const whoseName = (door, { name }) =>
	form(
		door,
		(app) => askTheHost(app),
		h("h2", "Have you played here as ", h("bdi", name), "?"),
		h("p.faint", "That name is in use here. If it is yours, you can have it back, with your games."),
		h("p.error", { role: "alert" }, door.error),
		h("button.primary.big", { mounted: door.error ? undefined : focus }, "That's me"),
		anotherName(),
	);

/** @param {Door} door @param {Entry} entry */
const proof = (door, entry) =>
	form(
		door,
		(app, sent) => connect(app, { ...entry, pin: boxOf(sent, "pin").value }),
		h("h2", "Welcome back, ", h("bdi", entry.name)),
		h(
			"p",
			{ role: "status" },
			"Waiting for the host to let you in.",
			!!door.number && [" Your number is ", h("b#claim-number", `${door.number}`)],
		),
		door.taken?.has_pin && box("pin", "Or type your rejoin code or PIN", !!door.error, CODE),
		h("p.error", { role: "alert" }, door.error),
		door.taken?.has_pin && h("button.primary.big", "Come in"),
		anotherName(),
	);

const anotherName = () => button("Choose another name", chooseAnotherName);
