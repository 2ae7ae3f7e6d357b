/** @import { Goodbye, Refused } from "./types.js" */
import { Die } from "./die.js";
import { $, field, fill, onSubmit } from "./dom.js";
import { kindOf } from "./link.js";
import { card } from "./pieces.js";
import { randomHex, session } from "./session.js";
import { load, save } from "./storage.js";

const run = crypto.getRandomValues(new Uint32Array(1))[0];
let me = { name: "", token: "" };
let reconnecting = false;

/** @param {string} name */
const tokenKey = (name) => `token.${name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()}`;

/** Each name has its own token, so people who share a computer do not share a player. @param {string} name */
function signIn(name) {
	const known = tokenKey(name) === tokenKey(me.name) ? me.token : load("localStorage", tokenKey(name));
	me = { name, token: known || randomHex() };
	// Kept before it is sent, or a reload at the wrong moment would lose the name.
	save("localStorage", tokenKey(name), me.token);
	reconnecting = false;
	session.link.open();
}

/** @param {string} name What the server calls this player, which the host may have changed. */
export function signedIn(name) {
	[me.name, reconnecting] = [name, true];
	save("localStorage", tokenKey(name), me.token);
	// Two tabs can be two people, and a new tab is whoever came last.
	save("sessionStorage", "name", name);
	save("localStorage", "name", name);
	$("me").textContent = name;
	for (const id of ["password", "pin"]) field(id).value = "";
	showInside(true);
}

/** @param {Refused | Goodbye} [why] */
export function showSignIn(why) {
	session.link.close();
	showInside(false);
	const reason = why?.type === "refused" ? why.refusal : "";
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

export function signOut() {
	for (const store of /** @type {const} */ (["sessionStorage", "localStorage"])) save(store, "name", "");
	me = { name: "", token: "" };
	showSignIn();
}

/** @param {boolean} inside */
function showInside(inside) {
	$("sign-in").hidden = inside;
	$("inside").hidden = $("menu").hidden = !inside;
}

export function startSignIn() {
	fill($("sign-in-art"), new Die(5).element, card(10), card(11));
	const secret = (/** @type {string} */ id) => field(id).value || null;
	session.link.greeting = () => ({ ...me, run, reconnecting, password: secret("password"), pin: secret("pin") });
	onSubmit($("sign-in"), () => signIn(field("name").value));
	const name = load("sessionStorage", "name") || load("localStorage", "name");
	if (name) signIn(name);
	else showSignIn();
}
