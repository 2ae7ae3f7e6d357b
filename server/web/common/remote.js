// The board has no key, so it cannot give orders. In the host's own browser, it asks the host's page to.

/** @typedef {"next" | "back"} Press */

const CHANNEL = "parlor-remote";

/** For the host's page. It gives a way to tell boards that the page is there. @param {(press: Press) => void} onpress */
export function takePresses(onpress) {
	const [channel, tab] = [new BroadcastChannel(CHANNEL), Math.random()];
	channel.onmessage = ({ data }) => data.to === tab && onpress(data.press);
	return () => channel.postMessage({ from: tab });
}

/** For the board. A press goes to the page last heard from, so that two of them do not both act on it. */
export class Remote {
	#channel = new BroadcastChannel(CHANNEL);
	#tab = 0;

	/** @param {() => void} onheard */
	constructor(onheard) {
		this.#channel.onmessage = ({ data }) => {
			if (!data.from) return;
			this.#tab = data.from;
			onheard();
		};
	}

	/** @param {Press} press */
	send(press) {
		this.#channel.postMessage({ to: this.#tab, press });
	}
}
