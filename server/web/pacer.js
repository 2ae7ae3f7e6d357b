/** @typedef {{show: () => void, hold: number}} Scene */

/** Shows things one after another, each for long enough to be seen. The server never waits. */
export class Pacer {
	/** @type {Scene[]} */
	#queue = [];
	#timer = 0;

	/** @param {() => void} show @param {number} hold How many milliseconds the next one waits. */
	add(show, hold) {
		this.#queue.push({ show, hold });
		if (document.hidden) this.skip();
		else if (!this.#timer) this.#next();
	}

	skip() {
		clearTimeout(this.#timer);
		this.#timer = 0;
		for (const { show } of this.#queue.splice(0)) show();
	}

	#next() {
		const scene = this.#queue.shift();
		// A clock may be running, so a long backlog is hurried.
		const pace = Math.min(1, 6 / this.#queue.length);
		this.#timer = scene ? setTimeout(() => this.#next(), scene.hold * pace) : 0;
		scene?.show();
	}
}
