/** @import { Page } from "playwright-core" */
/** @import { Browser, Tab } from "./engine.js" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { TIMEOUT_MS } from "./program.js";
import { HOST, NEW_HOST } from "./proxy.js";

/** @param {string} proxy @param {string[]} errors @returns {Promise<Browser>} */
export async function launchChromium(proxy, errors) {
	const args = [`--proxy-server=socks5://${proxy}`, "--disable-quic"];
	const browser = await chromium.launch({ executablePath: findChromium(), args });
	return {
		close: () => browser.close(),
		async newDevice(device) {
			const context = await browser.newContext(device);
			context.setDefaultTimeout(TIMEOUT_MS);
			context.on("weberror", (error) => errors.push(`${error.error().stack}`));
			context.on("console", (line) => {
				if (line.type() === "error" && !line.text().startsWith("WebSocket connection to"))
					errors.push(`${line.text()} (${line.location().url})`);
			});
			context.on("request", (request) => {
				if (![HOST, NEW_HOST, "127.0.0.1", ""].includes(new URL(request.url()).hostname))
					errors.push(`It loads ${request.url()}`);
			});
			return tabOf(await context.newPage(), !!device.hasTouch);
		},
	};
}

function findChromium() {
	const folders = (process.env.PATH ?? "").split(delimiter);
	const names = ["chromium", "chromium-browser", "google-chrome"];
	const path = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
	return path ?? assert.fail("Install Chromium, or set CHROMIUM to its path.");
}

/** @param {Page} page @param {boolean} hasTouch @returns {Tab} */
export const tabOf = (page, hasTouch = false) => ({
	page,
	goto: (link) => page.goto(link),
	reload: () => page.reload(),
	evaluate: (script, given) => page.evaluate(/** @type {any} */ (script), given),
	pressKey: (key) => page.keyboard.press(key),
	screenshot: () => page.screenshot(),
	async replace() {
		const next = await page.context().newPage();
		await page.close();
		return tabOf(next, hasTouch);
	},
	async use(script, given, { type, pick }) {
		try {
			const element = (await page.evaluateHandle(/** @type {any} */ (script), given)).asElement();
			if (type !== undefined) await element?.fill(type);
			else if (pick !== undefined) await element?.selectOption(pick);
			else await element?.[hasTouch ? "tap" : "click"]();
			return !!element;
		} catch (error) {
			if (/not attached|context was destroyed/.test(`${error}`)) return false;
			throw error;
		}
	},
});
