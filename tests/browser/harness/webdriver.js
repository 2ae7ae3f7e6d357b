// Firefox and WebKit. Each device is a browser of its own.

/** @import { Browser, Tab } from "./engine.js" */
import assert from "node:assert/strict";
import { By, Capabilities, error, Key, WebDriver, WebElement } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

/** Each `program` is looked for on the `PATH`. @type {Record<string, (proxy: string) => {program: string, capabilities?: object, env?: object}>} */
const ENGINES = {
	firefox: (proxy) => ({
		program: "geckodriver",
		capabilities: {
			proxy: { proxyType: "manual", socksProxy: proxy, socksVersion: 5 },
			"moz:firefoxOptions": { args: ["-headless"] },
		},
	}),
	// It ignores a SOCKS proxy in its capabilities, and having no headless mode, needs a display.
	webkit: (proxy) => ({ program: "WebKitWebDriver", env: { http_proxy: `socks5://${proxy}`, no_proxy: "127.0.0.1" } }),
};

/** About as narrow as a window will go, and within the phone's layout. */
const NARROWEST = 520;
const TOOLBARS = 200;

/** The page redraws, or is still sliding into place, between finding an element and using it. */
const WORTH_RETRYING = [
	error.StaleElementReferenceError,
	error.ElementClickInterceptedError,
	error.ElementNotInteractableError,
];

/** @param {string} engine @param {string} proxy @returns {Promise<Browser>} */
export async function launchByWebDriver(engine, proxy) {
	const settings = ENGINES[engine]?.(proxy) ?? assert.fail("ENGINE must be chromium, firefox or webkit.");
	const env = /** @type {Record<string, string>} */ ({ ...process.env, ...settings.env });
	/** @type {(() => Promise<void>)[]} */
	const closers = [];
	return {
		close: () => Promise.allSettled(closers.map((close) => close())),
		async newDevice({ viewport }) {
			const service = new DriverService.Builder(settings.program).setLoopback(true).setEnvironment(env).build();
			const executor = new Executor(new HttpClient(await service.start()));
			const driver = WebDriver.createSession(executor, new Capabilities(settings.capabilities));
			closers.push(() => driver.quit().finally(() => service.kill()));
			const size = { width: Math.max(NARROWEST, viewport?.width ?? 0), height: (viewport?.height ?? 600) + TOOLBARS };
			await driver.manage().window().setRect(size);
			return tab(driver);
		},
	};
}

/** @param {WebDriver} driver @returns {Tab} */
const tab = (driver) => ({
	goto: (link) => driver.get(link),
	reload: () => driver.navigate().refresh(),
	evaluate: (script, given) => driver.executeScript(script, given),
	pressKey: (key) =>
		driver
			.actions()
			.sendKeys(key.length > 1 ? Reflect.get(Key, key.toUpperCase()) : key)
			.perform(),
	screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
	async replace() {
		const former = await driver.getWindowHandle();
		await driver.switchTo().newWindow("tab");
		const next = await driver.getWindowHandle();
		await driver.switchTo().window(former);
		await driver.close();
		await driver.switchTo().window(next);
		return this;
	},
	async use(script, given, { type, pick }) {
		const element = await driver.executeScript(script, given);
		if (!(element instanceof WebElement)) return false;
		try {
			// WebKit's driver passes over a line feed, and needs the code of the Enter key.
			const keys = type?.replaceAll("\n", "\ue007");
			if (keys !== undefined) await element.clear().then(() => element.sendKeys(keys));
			else if (pick !== undefined)
				await element.findElement(By.xpath(`option[@value="${pick}" or .="${pick}"]`)).click();
			else await element.click();
		} catch (failure) {
			if (WORTH_RETRYING.some((kind) => failure instanceof kind)) return false;
			throw failure;
		}
		return true;
	},
});
