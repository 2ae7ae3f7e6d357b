import { once } from "node:events";
import { connect, createServer } from "node:net";

/** @import { AddressInfo, Socket } from "node:net" */

/** A browser grants loopback addresses powers that a classroom's do not have, so the room has a name. */
export const HOST = "parlor.local";
/** To a browser this is another site, with none of the first one's storage. */
export const NEW_HOST = "moved.local";

const SOCKS = { noLogin: [5, 0], connected: [5, 0, 0, 1, 0, 0, 0, 0, 0, 0], refused: [5, 2, 0, 1, 0, 0, 0, 0, 0, 0] };

/** A SOCKS5 proxy on loopback that leads from those names to the test's server, and to nowhere else. */
export class SocksProxy {
	#listener = createServer({ noDelay: true }, (browser) => this.#accept(browser).catch(() => browser.destroy()));
	/** @type {Set<Socket>} */
	#sockets = new Set();
	#serverPort;
	/** The server gives a connection 5 seconds, and on a busy machine a browser can take longer to use it. */
	waitsForARequest = true;
	connections = 0;
	stillOpen = 0;
	/** In both directions, with HTTP's headers. */
	bytes = 0;
	/** Is handed each step towards the browser, and may put it off. @type {(step: () => void) => void} */
	deliver = (step) => step();

	/** @param {() => number} serverPort */
	constructor(serverPort) {
		this.#serverPort = serverPort;
	}

	/** Gives the proxy's address. */
	async listen() {
		await once(this.#listener.listen(0, "127.0.0.1"), "listening");
		return `127.0.0.1:${/** @type {AddressInfo} */ (this.#listener.address()).port}`;
	}

	close() {
		this.#listener.close();
		this.cut();
	}

	cut() {
		for (const socket of this.#sockets) socket.destroy();
	}

	/** @param {Socket} browser */
	async #accept(browser) {
		this.#track(browser);
		await once(browser, "data");
		browser.write(Buffer.from(SOCKS.noLogin));
		const [request] = await once(browser, "data");
		// The name stands between five bytes of heading and two of port.
		if (![HOST, NEW_HOST].includes(`${request.subarray(5, -2)}`)) return browser.end(Buffer.from(SOCKS.refused));
		this.connections++;
		// The browser can send nothing until this arrives, as with TCP's own handshake.
		this.deliver(() => {
			browser.write(Buffer.from(SOCKS.connected));
			if (this.waitsForARequest) browser.once("data", (first) => this.#relay(browser).write(first));
			else this.#relay(browser);
		});
	}

	/** Gives the connection to the server. @param {Socket} browser */
	#relay(browser) {
		const server = connect({ host: "127.0.0.1", port: this.#serverPort(), noDelay: true });
		this.#track(server);
		this.stillOpen++;
		browser.pipe(server);

		browser.on("close", () => server.end());
		server.on("data", (data) => this.deliver(() => browser.write(data)));
		server.on("close", () => {
			this.stillOpen--;
			this.deliver(() => browser.end());
		});
		for (const socket of [browser, server]) {
			socket.on("data", (data) => {
				this.bytes += data.length;
			});
		}
		return server;
	}

	/** @param {Socket} socket */
	#track(socket) {
		this.#sockets.add(socket);
		// A browser resets the connections that it has done with.
		socket.on("error", () => {});
	}
}
