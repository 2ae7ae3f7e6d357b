// Which browser the tests are run in, and all that they need of it.

import { launchChromium } from "./chromium.js";
import { launchByWebDriver } from "./webdriver.js";

/** @typedef {import("playwright-core").BrowserContextOptions} Device */

/**
 * @typedef {object} Browser
 * @property {(device: Device) => Promise<Tab>} newDevice It shares no storage with any other.
 * @property {() => Promise<unknown>} close
 */

/**
 * @typedef {object} Tab
 * @property {(link: string) => Promise<unknown>} goto
 * @property {() => Promise<unknown>} reload
 * @property {() => Promise<Tab>} replace Closes it, and opens an empty one on the same device.
 * @property {<Given, Result>(script: (given: Given) => Result, given?: Given) => Promise<Awaited<Result>>} evaluate
 * @property {<Given>(script: (given: Given) => Element | undefined, given: Given, use: Use) => Promise<boolean>} use
 *   Says whether the script found an element, and it stayed long enough to be used.
 * @property {(key: string) => Promise<unknown>} pressKey
 * @property {() => Promise<Buffer>} screenshot
 * @property {import("playwright-core").Page} [page]
 */

/** A press, or else what to type in a box or pick from a list. @typedef {{type?: string, pick?: string}} Use */

const ENGINE = process.env.ENGINE ?? "chromium";

/** For a test that needs a phone's size or touch, the page's clock, or anything else of `User.page`. */
export const CHROMIUM_ONLY = { skip: ENGINE !== "chromium" };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/**
 * Playwright cannot drive the WebKit and Firefox that a system has, and WebDriver cannot pass for a phone.
 * @param {string} proxy The browser's only way to the network. @param {string[]} errors Gets what the pages report.
 * @returns {Promise<Browser>}
 */
export const launch = (proxy, errors) =>
	ENGINE === "chromium" ? launchChromium(proxy, errors) : launchByWebDriver(ENGINE, proxy);
