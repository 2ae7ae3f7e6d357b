import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { By, error } from "selenium-webdriver";
import { TIMEOUT_MS } from "../program.js";

/** @import { WebDriver, WebElement } from "selenium-webdriver" */

/** The page takes two presses that are closer than 400 ms for one double tap. */
const BETWEEN_PRESSES_MS = 450;
const POLL_MS = 50;
/** The page redraws, or is still sliding into place, between finding an element and using it. */
const WORTH_RETRYING = [
	error.StaleElementReferenceError,
	error.ElementClickInterceptedError,
	error.ElementNotInteractableError,
];

/** Someone at a browser of any engine. All that the tests know of the page's controls is here. */
export class User {
	#lastPress = 0;

	/** @param {WebDriver} driver */
	constructor(driver) {
		this.driver = driver;
	}

	/** @param {string} link */
	async visits(link) {
		await this.driver.get(link);
		assert.equal(await this.driver.executeScript(() => isSecureContext), false);
	}

	/** @param {string} name */
	async enters(name) {
		await this.types("#name", name);
		await this.presses("Come in");
		await this.sees(name, "#me");
	}

	/** @param {RegExp} game @param {Record<string, string>} typed By the name of each field. */
	async opensTable(game, typed = {}) {
		await this.presses(game, "#games button");
		for (const [name, text] of Object.entries(typed)) await this.types(`input[name=${name}]`, text);
		await this.presses("Open the table");
		await this.finds("#table");
	}

	/** @param {string} verb @param {string} amount */
	async stakes(verb, amount) {
		await this.sees(verb, "#stake");
		await this.types("#amount", amount);
		await this.presses(new RegExp(`^${verb}`), "#stake");
	}

	/** @param {string} text */
	async says(text) {
		await this.types("#line", text);
		await this.presses("Send");
	}

	/** Goes back to the lobby, and agrees to it if the page asks. */
	async leaves() {
		await this.presses("Leave", "#table button");
		const next = await this.finds("#lobby, dialog button", /^Leave|Start a game/);
		if ((await next.getTagName()) === "button") await this.presses(/^Leave/, "dialog button");
		await this.finds("#lobby");
	}

	/** @param {string | RegExp} label The whole of it, if it is a string. */
	async presses(label, selector = "button") {
		await sleep(Math.max(0, this.#lastPress + BETWEEN_PRESSES_MS - performance.now()));
		const words = typeof label === "string" ? new RegExp(`^${literally(label)}$`) : label;
		await this.#uses(`${selector}:enabled:not([aria-disabled=true])`, words, (button) => button.click());
		this.#lastPress = performance.now();
	}

	/** Replaces what is in a box. @param {string} selector @param {string} text */
	async types(selector, text) {
		await this.#uses(selector, /^/, async (box) => {
			await box.clear();
			await box.sendKeys(text);
		});
	}

	/** @param {string} text */
	async sees(text, within = "body") {
		await this.finds(within, new RegExp(literally(text)));
	}

	/** @param {string} description */
	seesPicture(description) {
		return this.finds(`#table [role=img][aria-label="${description}"]`);
	}

	async screenshot() {
		return PNG.sync.read(Buffer.from(await this.driver.takeScreenshot(), "base64"));
	}

	/** Waits for a visible element whose text has `words`. @param {string} selector */
	finds(selector, words = /^/) {
		return this.#uses(selector, words, async () => {});
	}

	/** @param {string} selector @param {RegExp} words @param {(element: WebElement) => Promise<void>} action */
	async #uses(selector, words, action) {
		for (const deadline = performance.now() + TIMEOUT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
			try {
				/** @type {WebElement | null} */
				const element = await this.driver.executeScript(findVisible, selector, words.source);
				if (!element) continue;
				await action(element);
				return element;
			} catch (failure) {
				if (!WORTH_RETRYING.some((kind) => failure instanceof kind)) throw failure;
			}
		}
		assert.fail(
			`Never found ${selector} with ${words} in:\n${await this.driver.findElement(By.css("body")).getText()}`,
		);
	}
}

/** @param {string} text */
const literally = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** This runs in the page. @param {string} selector @param {string} words */
function findVisible(selector, words) {
	const elements = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
	return Array.from(elements).find((element) => {
		// biome-ignore lint/performance/useDomNodeTextContent: text that is hidden must not count.
		const shown = element.innerText.trim();
		// With a keyboard, a button may show its key after its label.
		const key = element.querySelector(":scope > kbd")?.textContent ?? "";
		const text = key && shown.endsWith(key) ? shown.slice(0, -key.length).trim() : shown;
		return element.getClientRects().length > 0 && new RegExp(words).test(text);
	});
}
