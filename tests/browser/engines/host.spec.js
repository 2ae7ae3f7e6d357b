// The host's page, opened from its file in each engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ENGINES } from "./browser.js";
import { startRoom } from "./room.js";

for (const engine of ENGINES) {
	test(`in ${engine.name}, the host's file opens the page, which outlasts a reload`, async (t) => {
		const room = await startRoom(t, "--class", "Period 3");
		const tess = await room.newUser(engine);
		await tess.driver.get(pathToFileURL(room.hostFile).href);
		await tess.presses("Open sign-up");
		await tess.sees("Signed up: 0.");
		await tess.driver.navigate().refresh();
		await tess.presses("Call it off");
		await tess.presses("Yes, call it off");
		await tess.sees("finished with no round played");
		assert.match(await tess.driver.getCurrentUrl(), /^http:\/\/127\.0\.0\.1:\d+\/host$/);
	});
}
