/** @import { Goodbye, Refused } from "./types.js" */
import { Die } from "./die.js";
import { $, field, fill, onSubmit } from "./dom.js";
import { kindOf } from "./link.js";
import { card } from "./pieces.js";
import { randomHex, session } from "./session.js";
import { CLASS, load, remove, save } from "./storage.js";
import { deleteToken, isSameName, moveToNextToken, saveToken, tokenFor } from "./tokens.js";

const AFTER_ANOTHER_CLASS = "?next-class";
const run = crypto.getRandomValues(new Uint32Array(1))[0];
let me = { name: "", token: "" };
let reconnecting = false;
/** No one has said yet that they are the one who came last. */
let onlyIfSeated = false;

/** @param {string} name */
function signIn(name, isUnasked = false) {
	// The token is kept before it is sent, or a reload at the wrong moment would lose the name.
	me = { name, token: tokenFor(name, (isSameName(name, me.name) && me.token) || randomHex()) };
	[reconnecting, onlyIfSeated] = [false, isUnasked];
	fill($("farewell"));
	session.link.open();
}

/** @param {string} name What the server calls this player, which the host may have changed. */
export function signedIn(name) {
	[me.name, reconnecting, onlyIfSeated] = [name, true, false];
	saveToken(me);
	// Two tabs can be two people, and a new tab offers whoever came last.
	save("sessionStorage", "name", name);
	save("localStorage", "name", name);
	$("me").textContent = name;
	for (const id of ["password", "pin"]) field(id).value = "";
	show("inside");
}

/** @param {Refused | Goodbye} [why] */
export function showSignIn(why) {
	session.link.close();
	const reason = why?.type === "refused" ? why.refusal : "";
	if (kindOf(reason) === "name_taken" && moveToNextToken(me)) return signIn(me.name);
	if (reason === "not_seated") return offerToContinue();
	// A new page has that class's tokens, and nothing of this player on its screen.
	if (reason === "other_class") return location.replace(`/${AFTER_ANOTHER_CLASS}`);
	const isErased = reason === "no_longer_known" || (why?.type === "goodbye" && why.goodbye === "forgotten");
	if (reason === "released" || isErased) forgetMe();
	show("sign-in");
	const hasPin = typeof reason === "object" ? reason.name_taken?.has_pin : reason === "wrong_pin";
	const secret = hasPin ? "pin" : ["password_needed", "wrong_password"].includes(kindOf(reason)) && "password";
	field("pin").value = "";
	for (const id of ["password", "pin"]) {
		$(id).parentElement?.toggleAttribute("hidden", id !== secret && !field(id).value);
	}
	field("name").value = me.name;
	$("sign-in-error").textContent = why?.text ?? "";
	field(secret || "name").select();
	field(secret || "name").focus();
}

function offerToContinue() {
	$("continue-question").textContent = `Continue as ${me.name}?`;
	$("continue-yes").textContent = `Continue as ${me.name}`;
	show("continue");
	$("continue-yes").focus();
}

/** @param {string | null} token */
export const isMyToken = (token) => !!token && token === me.token;

/** Deletes the player's token, and stops this browser from starting with their name. */
export function forgetMe() {
	deleteToken(me.token);
	remove("sessionStorage", "name");
	if (isSameName(load("localStorage", "name") ?? "", me.name)) remove("localStorage", "name");
	me = { name: "", token: "" };
}

/** @param {"continue" | "sign-in" | "inside"} screen */
function show(screen) {
	for (const id of ["continue", "sign-in", "inside"]) $(id).hidden = id !== screen;
	$("menu").hidden = screen !== "inside";
}

export function startSignIn() {
	fill($("sign-in-art"), new Die(5).element, card(10), card(11));
	const secret = (/** @type {string} */ id) => field(id).value || null;
	session.link.greeting = () => ({
		...me,
		class: CLASS,
		run,
		reconnecting,
		only_if_seated: onlyIfSeated,
		password: secret("password"),
		pin: secret("pin"),
	});
	onSubmit($("sign-in"), () => signIn(field("name").value));
	onSubmit($("continue"), () => signIn(me.name));
	$("continue-no").onclick = () => {
		remove("localStorage", "name");
		me = { name: "", token: "" };
		showSignIn();
	};
	const [own, latest] = [load("sessionStorage", "name"), load("localStorage", "name")];
	if (location.search === AFTER_ANOTHER_CLASS) askWhoIsThere(own ?? latest);
	else if (own) signIn(own);
	else if (latest) signIn(latest, true);
	else showSignIn();
}

/** No one has touched this page since another class had it, so not even a seat lets it in unasked. @param {string | null} name */
function askWhoIsThere(name) {
	history.replaceState(null, "", "/");
	me.name = name ?? "";
	if (name) return offerToContinue();
	showSignIn();
	$("farewell").textContent = "The host has opened another class. Come in if it is yours.";
}
