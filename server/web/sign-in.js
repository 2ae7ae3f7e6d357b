/** @import { Goodbye, Refused } from "./types.js" */
import { $, field, fill, onSubmit } from "./dom.js";
import { kindOf } from "./link.js";
import { card, Die } from "./pieces.js";
import { randomHex, visit } from "./visit.js";

/** @typedef {"localStorage" | "sessionStorage"} Store */

const run = crypto.getRandomValues(new Uint32Array(1))[0];
let me = { name: "", token: "" };
let reconnecting = false;

/** Storage may be switched off, and then a name lasts as long as the page. @param {Store} store @param {string} key */
function recall(store, key) {
	try {
		return window[store].getItem(`parlor.${key}`);
	} catch {
		return null;
	}
}

/** @param {Store} store @param {string} key @param {string} value */
function keep(store, key, value) {
	try {
		window[store].setItem(`parlor.${key}`, value);
	} catch {}
}

/** @param {string} name */
const tokenKey = (name) => `token.${name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()}`;

/** Each name has its own token, so people who share a computer do not share a player. @param {string} name */
function knock(name) {
	const known = tokenKey(name) === tokenKey(me.name) ? me.token : recall("localStorage", tokenKey(name));
	me = { name, token: known || randomHex() };
	// Kept before it is sent, or a reload at the wrong moment would lose the name.
	keep("localStorage", tokenKey(name), me.token);
	reconnecting = false;
	visit.link.open();
}

/** @param {string} name What the server calls this player, which the host may have changed. */
export function admitted(name) {
	[me.name, reconnecting] = [name, true];
	keep("localStorage", tokenKey(name), me.token);
	// Two tabs can be two people, and a new tab is whoever came last.
	keep("sessionStorage", "name", name);
	keep("localStorage", "name", name);
	$("me").textContent = name;
	for (const id of ["password", "pin"]) field(id).value = "";
	showInside(true);
}

/** @param {Refused | Goodbye} [why] */
export function showDoor(why) {
	visit.link.close();
	showInside(false);
	const reason = why?.type === "refused" ? why.refusal : "";
	const hasPin = typeof reason === "object" ? reason.name_taken?.has_pin : reason === "wrong_pin";
	const secret = hasPin ? "pin" : kindOf(reason).includes("password") && "password";
	field("pin").value = "";
	for (const id of ["password", "pin"]) {
		$(id).parentElement?.toggleAttribute("hidden", id !== secret && !field(id).value);
	}
	field("name").value = me.name;
	$("door-error").textContent = why?.text ?? "";
	field(secret || "name").select();
	field(secret || "name").focus();
}

export function signOut() {
	for (const store of /** @type {const} */ (["sessionStorage", "localStorage"])) keep(store, "name", "");
	me = { name: "", token: "" };
	showDoor();
}

/** @param {boolean} inside */
function showInside(inside) {
	$("door").hidden = inside;
	$("inside").hidden = $("menu").hidden = !inside;
}

export function arrive() {
	fill($("door-art"), new Die(5).element, card(10), card(11));
	const secret = (/** @type {string} */ id) => field(id).value || null;
	visit.link.greeting = () => ({ ...me, run, reconnecting, password: secret("password"), pin: secret("pin") });
	onSubmit($("door"), () => knock(field("name").value));
	const name = recall("sessionStorage", "name") || recall("localStorage", "name");
	if (name) knock(name);
	else showDoor();
}
