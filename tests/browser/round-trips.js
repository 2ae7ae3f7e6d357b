// How long the page takes on bad Wi-Fi, in round trips, which are counted and not timed.
// A busy machine would add to the count, so this is run by itself, and not with the other tests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE } from "./harness/engine.js";
import { TestServer } from "./harness/server.js";

/** @import { SocksProxy } from "./harness/proxy.js" */

/** Long enough for a browser to send all that it can before it hears more. */
const QUIET_MS = 1000;
const MOST_CONNECTIONS = 8;
const MOST_KIB = 70;

test("the name box is within 4 round trips, and the seat within 7 of a reload", async (t) => {
	const room = await TestServer.start(t);
	// The server must see the connections that go unused, or it would not close them.
	room.proxy.waitsForARequest = false;
	const ann = await room.newUser(PHONE);
	/** @type {(visit: string, mostRoundTrips: number, load: () => Promise<unknown>) => Promise<void>} */
	const check = async (visit, mostRoundTrips, load) => {
		const { roundTrips, connections, kib } = await measure(room.proxy, load);
		const cost = `${visit}: ${roundTrips} round trips, ${connections} connections, ${kib.toFixed(1)} KiB`;
		t.diagnostic(cost);
		assert(roundTrips <= mostRoundTrips && connections <= MOST_CONNECTIONS && kib <= MOST_KIB, cost);
	};

	await check("First visit", 4, async () => {
		await ann.visits(room.link);
		await ann.sees("Your name");
	});
	await ann.enters("Ann");
	await ann.opens(/Craps/);
	// A connection left from the first visit would save a round trip, so only the WebSocket may stay.
	while (room.proxy.stillOpen > 1) await sleep(100);
	await check("Reload", 7, async () => {
		await ann.reloads();
		await ann.sees("Ann", "#seats");
	});
});

/**
 * Holds back all that is on its way to the browser, and lets it through one round trip at a time.
 * @param {SocksProxy} proxy @param {() => Promise<unknown>} load
 */
async function measure(proxy, load) {
	const { connections, bytes, deliver } = proxy;
	/** @type {(() => void)[]} */
	const held = [];
	let lastHeld = 0;
	proxy.deliver = (step) => {
		held.push(step);
		lastHeld = performance.now();
	};
	const loaded = load().then(() => true);
	let roundTrips = 0;
	while (!(await Promise.race([loaded, sleep(20)]))) {
		if (!held.length || performance.now() - lastHeld < QUIET_MS) continue;
		roundTrips++;
		for (const step of held.splice(0)) step();
	}
	proxy.deliver = deliver;
	for (const step of held) step();
	return { roundTrips, connections: proxy.connections - connections, kib: (proxy.bytes - bytes) / 1024 };
}
