/** @import { Goodbye, Refused } from "./types.js" */
import { Die } from "./die.js";
import { $, field, fill, onSubmit } from "./dom.js";
import { kindOf } from "./link.js";
import { card } from "./pieces.js";
import { randomHex, session } from "./session.js";
import { load, save, savedKeys } from "./storage.js";

const run = crypto.getRandomValues(new Uint32Array(1))[0];
let me = { name: "", token: "" };
let reconnecting = false;

/** @param {string} name */
const tokenKey = (name) => `token.${name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()}`;

/** Undoes what a phone substitutes, as `protocol/src/values/punctuation.rs` does. @param {string} key */
const plainPunctuation = (key) =>
	key
		.replace(/[’‘‚‛ʼʻ′`]| \u0301/g, "'")
		.replace(/[”“„‟«»]/g, '"')
		.replace(/[-–—‐‒―−]+/g, "-");

/**
 * The keys that have a token for a name, however it is punctuated. Its own spelling is first, since
 * an old room may have a player for each.
 * @param {string} name
 */
function savedTokenKeys(name) {
	const own = tokenKey(name);
	const alike = savedKeys().filter((key) => plainPunctuation(key) === plainPunctuation(own));
	return [...alike.filter((key) => key === own), ...alike.filter((key) => key !== own)];
}

/** Each name has its own token, so people who share a computer do not share a player. @param {string} name */
function signIn(name) {
	const [key = tokenKey(name)] = savedTokenKeys(name);
	const isTheSame = plainPunctuation(tokenKey(name)) === plainPunctuation(tokenKey(me.name));
	const known = load("localStorage", key) || (isTheSame && me.token);
	me = { name, token: known || randomHex() };
	// Kept before it is sent, or a reload at the wrong moment would lose the name.
	save("localStorage", key, me.token);
	reconnecting = false;
	session.link.open();
}

/**
 * Drops the token that the server did not know if another spelling has one, and says whether it did.
 * Version 0.1.0 saved a token for each spelling that was tried, even one that was refused.
 */
function moveToNextToken() {
	const [refused, next] = savedTokenKeys(me.name);
	if (!next || load("localStorage", refused) !== me.token) return false;
	localStorage.removeItem(`parlor.${refused}`);
	return true;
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
	const reason = why?.type === "refused" ? why.refusal : "";
	if (kindOf(reason) === "name_taken" && moveToNextToken()) return signIn(me.name);
	showInside(false);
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
