// The store. A message or a press makes a new state, and the screen is drawn from that.

/** @import { Avatar } from "../types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Link } from "./link.js" */
/** @import { Sheet } from "./overlay.js" */
import { draw } from "./dom.js";
import { Refusal } from "./link.js";
import { showError } from "./overlay.js";

/**
 * What every page's state has.
 * @typedef {object} SharedState
 * @property {number} now By the wall clock, which goes on while a phone sleeps.
 * @property {string} outage Why the link is down.
 * @property {Sheet | null} sheet
 * @property {{text: string, until: number} | null} toast
 * @property {Map<number, Avatar>} avatars Those that players have chosen, by their ids.
 * @property {boolean} hasSound It has been switched on at this device.
 * @property {boolean} isSilenced By the host.
 * @property {AudioContext | null} speaker A browser allows none before a first press.
 */

/** @typedef {App<any, any, any>} AnyApp */

/**
 * What a press, a message or a timer does. A `Refusal` that it throws is shown to the person.
 * @template [Detail=unknown]
 * @typedef {(app: AnyApp, detail: Detail) => unknown} Action
 */

/** @type {SharedState} */
export const SHARED_STATE = {
	now: 0,
	outage: "",
	sheet: null,
	toast: null,
	avatars: new Map(),
	hasSound: false,
	isSilenced: false,
	speaker: null,
};

/** Often enough for a countdown to show every second. */
const TICK_MS = 250;

/** @template {SharedState} State @template Request, Answer */
export class App {
	#screen;
	#reactions;
	#drawn;
	#isDue = false;

	/**
	 * @param {State} state @param {(state: State) => Child} screen @param {Link} link
	 * @param {((app: App<State, Request, Answer>, before: State) => void)[]} reactions They keep what is
	 *   no part of a screen, such as the title or the address, in step with the state.
	 */
	constructor(state, screen, link, reactions = []) {
		this.state = this.#drawn = state;
		this.link = link;
		this.#screen = screen;
		this.#reactions = reactions;
		link.onoutage = (outage) => this.set(/** @type {Partial<State>} */ ({ outage }));
		setInterval(() => document.hidden || this.set({}), TICK_MS);
	}

	/** All the changes of one moment are drawn together. @param {Partial<State>} changes */
	set(changes) {
		this.state = { ...this.state, ...changes, now: Date.now() };
		if (!this.#isDue) queueMicrotask(() => this.#draw());
		this.#isDue = true;
	}

	/** @param {Request} request @returns {Promise<Answer>} */
	request(request) {
		return /** @type {Promise<Answer>} */ (this.link.request(request));
	}

	/** @template Detail @param {Action<Detail>} action @param {Detail} [detail] */
	async run(action, detail) {
		try {
			await action(this, /** @type {Detail} */ (detail));
		} catch (error) {
			if (!(error instanceof Refusal)) throw error;
			showError(this, error.message);
		}
	}

	#draw() {
		const [before, focused] = [this.#drawn, document.activeElement];
		[this.#drawn, this.#isDue] = [this.state, false];
		/** @type {(() => unknown)[]} */
		const afterwards = [];
		const page = /** @type {Element} */ (document.getElementById("page"));
		draw(page, this.#screen(this.state), { run: (action, detail) => this.run(action, detail), afterwards });
		// An element loses the focus when it moves among its siblings.
		if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
		for (const hook of afterwards) hook();
		for (const react of this.#reactions) react(this, before);
	}
}
