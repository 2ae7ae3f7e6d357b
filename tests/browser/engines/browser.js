import { Capabilities, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {string} driver The WebDriver program, which is looked for on the `PATH`.
 * @property {(proxy: string) => {capabilities?: object, env?: object}} settings
 */

/** Chromium will not start as root with its sandbox on. */
const SANDBOX = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

/** @param {string} address */
const socks = (address) => ({ proxyType: "manual", socksProxy: address, socksVersion: 5 });

/** @type {Engine} */
export const CHROMIUM = {
	name: "Chromium",
	driver: "chromedriver",
	settings: (proxy) => ({
		capabilities: {
			proxy: socks(proxy),
			"goog:chromeOptions": { binary: process.env.CHROMIUM, args: ["--headless", ...SANDBOX] },
		},
	}),
};

/** @type {Engine} */
const FIREFOX = {
	name: "Firefox",
	driver: "geckodriver",
	settings: (proxy) => ({ capabilities: { proxy: socks(proxy), "moz:firefoxOptions": { args: ["-headless"] } } }),
};

/** It has no headless mode, so these tests run under `xvfb-run`. @type {Engine} */
const WEBKIT = {
	name: "WebKit",
	driver: "WebKitWebDriver",
	// It ignores a SOCKS proxy in its capabilities. Its driver must still reach it directly.
	settings: (proxy) => ({ env: { http_proxy: `socks5://${proxy}`, no_proxy: "127.0.0.1" } }),
};

export const ENGINES = [CHROMIUM, FIREFOX, WEBKIT];

/**
 * Starts a browser with a new profile, which reaches the network only through `proxy`.
 * @param {Engine} engine @param {string} proxy @param {(cleanUp: () => unknown) => void} defer
 */
export async function launch(engine, proxy, defer) {
	const settings = engine.settings(proxy);
	const env = /** @type {Record<string, string>} */ ({ ...process.env, ...settings.env });
	const service = new DriverService.Builder(engine.driver).setLoopback(true).setEnvironment(env).build();
	defer(() => service.kill());
	const capabilities = new Capabilities(settings.capabilities);
	const driver = WebDriver.createSession(new Executor(new HttpClient(await service.start())), capabilities);
	await driver.getSession();
	defer(() => driver.quit());
	// About as narrow as all three will go, and within the phone's layout.
	await driver.manage().window().setRect({ x: 0, y: 0, width: 520, height: 900 });
	return driver;
}
