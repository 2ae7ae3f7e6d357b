/** @import { ToBrowser, ToHost } from "../types.js" */
import { ROOM } from "./storage.js";

/**
 * The message of one `type`.
 * @template {(ToBrowser | ToHost)["type"]} Type
 * @typedef {Extract<ToBrowser | ToHost, {type: Type}>} Message
 */

/**
 * An object with the fields of all of a union's, for when it is known which one has come.
 * @template Union
 * @typedef {(Union extends object ? (it: Union) => void : never) extends (it: infer All) => void ? All : never} FieldsOf
 */

/** The server has said no, or the link has dropped. The message is for the player. */
export class Refusal extends Error {
	/** @param {string} text @param {string} kind */
	constructor(text, kind) {
		super(text);
		this.kind = kind;
	}
}

/** A refusal is a word, or an object with that word as its one key. @param {string | object} reason */
export const kindOf = (reason) => (typeof reason === "string" ? reason : Object.keys(reason)[0]);

const HEARTBEAT_MS = 3000;
const SILENT_BEATS = 3;
/** How long a link has to prove itself on waking. It leaves time to make another within 2 seconds. */
const PROBE_MS = 700;
/** A short timer that is this late has been asleep. */
const SLEPT_MS = 2000;

/** A WebSocket that reconnects by itself, until it is refused or closed. */
export class Link {
	/** @type {WebSocket | null} */
	#socket = null;
	/** @type {((answer: Message<"reply" | "refused">) => void)[]} */
	#waiting = [];
	#failures = 0;
	#silence = 0;
	/** For the next try, or for giving up on a link that has slept. */
	#retry = 0;
	#wanted = false;
	#isOut = false;
	isUp = false;
	/** @type {() => object} */
	greeting = () => ({});
	/** Gets all that is not the answer to a request. @type {(message: any) => void} */
	onmessage = () => {};
	/** Gets the reason when the link goes down, and nothing when that is over. @type {(why: string) => void} */
	onoutage = () => {};

	/** @param {"play" | "board" | "host"} purpose */
	constructor(purpose) {
		this.purpose = purpose;
		setInterval(() => this.#heartbeat(), HEARTBEAT_MS);
		onWaking(() => this.#wake());
	}

	/** Stops trying, and forgets that the link was down. */
	close() {
		this.#hangUp();
		this.#isOut = false;
	}

	/** Whether every request has had its answer. */
	get isIdle() {
		return this.#waiting.length === 0;
	}

	open() {
		this.#hangUp();
		const origin = location.origin.replace("http", "ws");
		const path = this.purpose === "host" ? "/host/socket" : `/api/v1/${this.purpose}`;
		// Another room may have the address by now. It says so by the subprotocol that it picks, and is sent nothing.
		const socket = new WebSocket(origin + path, ROOM ? [ROOM, "another-room"] : []);
		socket.onopen = () => {
			if (socket.protocol === ROOM) socket.send(JSON.stringify(this.greeting()));
			else this.#receive({ type: "refused", refusal: "other_class", text: "" });
		};
		socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
		socket.onclose = () => this.#reconnect("The room cannot be reached.");
		[this.#socket, this.#wanted, this.#silence] = [socket, true, 0];
	}

	#hangUp() {
		clearTimeout(this.#retry);
		if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
		[this.#socket, this.#wanted, this.isUp] = [null, false, false];
		const text = "The link dropped, so that may not have arrived.";
		for (const settle of this.#waiting.splice(0)) settle({ type: "refused", refusal: "fault", text });
	}

	/** @param {unknown} message @returns {Promise<unknown>} */
	async request(message) {
		if (!this.isUp) throw new Refusal("Not connected. Try again in a moment.", "fault");
		this.#socket?.send(JSON.stringify(message));
		/** @type {Message<"reply" | "refused">} */
		const answer = await new Promise((settle) => this.#waiting.push(settle));
		if (answer.type === "refused") throw new Refusal(answer.text, kindOf(answer.refusal));
		// A reply with nothing to say comes bare.
		return Object.assign({ reply: "done", lines: [] }, answer);
	}

	/** @param {ToBrowser | ToHost} message */
	#receive(message) {
		this.#silence = 0;
		clearTimeout(this.#retry);
		if (this.isUp && (message.type === "reply" || message.type === "refused")) {
			return this.#waiting.shift()?.(message);
		}
		if (message.type === "refused") {
			const { refusal, text } = message;
			if (refusal === "server_full") return this.#reconnect(text, 5);
			if (typeof refusal === "object" && "slow_down" in refusal)
				return this.#reconnect(text, refusal.slow_down.seconds);
		}
		if (message.type === "goodbye" && message.goodbye === "stopping") return this.#reconnect(message.text);
		if (message.type === "refused" || message.type === "goodbye") this.#hangUp();
		else [this.isUp, this.#failures] = [true, 0];
		if (this.#isOut) this.onoutage("");
		this.#isOut = false;
		this.onmessage(message);
	}

	/** The wait is uneven, so that a whole class does not come back in one instant. @param {string} why */
	#reconnect(why, seconds = Math.min(4, 0.25 * 2 ** this.#failures++) * (0.5 + Math.random())) {
		this.#hangUp();
		this.#wanted = true;
		this.#retry = setTimeout(() => this.open(), seconds * 1000);
		if (!this.#isOut) this.onoutage(`${why} Trying again…`);
		this.#isOut = true;
	}

	/** A link that has slept may be dead with no sign of it, and the wait between tries has gone stale. */
	#wake() {
		this.#failures = 0;
		if (this.isUp && this.purpose === "play") {
			clearTimeout(this.#retry);
			this.#retry = setTimeout(() => this.#reconnect("The room does not answer.", 0), PROBE_MS);
			this.request("ping").catch(() => {});
		} else if (this.#wanted && !this.isUp) this.open();
	}

	/** Silence is counted in beats and not by the clock, which jumps when a phone sleeps. */
	#heartbeat() {
		if (!this.#socket) return;
		if (++this.#silence > SILENT_BEATS) this.#reconnect("The room does not answer.");
		else if (this.#silence > 1 && this.purpose === "play") this.request("ping").catch(() => {});
	}
}

/** A phone says when it wakes. A laptop may not, but its clock has then jumped. @param {() => void} action */
function onWaking(action) {
	let last = Date.now();
	const wake = () => {
		last = Date.now();
		if (!document.hidden) action();
	};
	document.addEventListener("visibilitychange", wake);
	addEventListener("online", wake);
	setInterval(() => {
		if (Date.now() - last > SLEPT_MS) wake();
		last = Date.now();
	}, 250);
}
