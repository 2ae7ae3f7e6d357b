import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { built, Program } from "../program.js";
import { launch } from "./browser.js";
import { HOST, SocksProxy } from "./proxy.js";
import { User } from "./user.js";

/** @import { TestContext } from "node:test" */
/** @import { Engine } from "./browser.js" */

/**
 * Starts a real server on loopback, and a proxy to it. They and their browsers end with the test.
 * @param {TestContext} test @param {string[]} options
 */
export async function startRoom(test, ...options) {
	/** @type {(() => unknown)[]} */
	const cleanUps = [];
	const defer = (/** @type {() => unknown} */ cleanUp) => cleanUps.unshift(cleanUp);
	test.after(async () => {
		// One that fails, as a crashed browser's does, must not leave the other programs running.
		for (const cleanUp of cleanUps) await Promise.resolve().then(cleanUp).catch(console.error);
	});

	const data = mkdtempSync(join(tmpdir(), "parlor-"));
	defer(() => rmSync(data, { recursive: true }));
	const server = new Program(built("parlor-server"), ["--bind", "127.0.0.1:0", "--data", data, ...options]);
	defer(() => server.kill());
	const port = Number(await server.sees("Listening on 127.0.0.1:"));
	const hostFile = join(data, "server", `host-${port}.html`);
	const proxy = new SocksProxy(port);
	const address = await proxy.listen();
	defer(() => proxy.close());

	const newUser = async (/** @type {Engine} */ engine) => new User(await launch(engine, address, defer));
	return { link: `http://${HOST}:${port}`, hostFile, proxy, newUser };
}
