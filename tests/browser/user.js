import { setTimeout as sleep } from "node:timers/promises";
import jsqr from "jsqr";

/** The page takes a quicker press for part of the one before. */
const TIME_TO_LOOK_MS = 450;

/** Someone at a browser. They find things by their words, as a person or a screen reader does. */
export class BrowserUser {
	#looked = Promise.resolve();

	/** @param {import("playwright-core").Page} page */
	constructor(page) {
		this.page = page;
	}

	/** @param {string} name */
	async enters(name) {
		await this.fills("Your name", name);
		await this.presses("Come in");
	}

	/** Closes the tab, and opens another in the same browser. */
	async opensNewTab(path = "/") {
		const [former, address] = [this.page, new URL(path, this.page.url())];
		this.page = await former.context().newPage();
		await former.close();
		await this.page.goto(address.href);
	}

	/** @param {string | RegExp} name */
	button(name) {
		return this.page.getByRole("button", { name, exact: true });
	}

	/** @param {(string | RegExp)[]} names */
	async presses(...names) {
		for (const name of names) await this.#onPurpose(() => this.button(name).click());
	}

	/** @param {string} key */
	async pressesKey(key) {
		await sleep(TIME_TO_LOOK_MS);
		await this.#onPurpose(() => this.page.keyboard.press(key));
	}

	/** @param {string} label @param {boolean} isOn */
	async switches(label, isOn) {
		await this.#onPurpose(() => this.page.getByLabel(label).setChecked(isOn));
	}

	/** @param {() => Promise<void>} press */
	async #onPurpose(press) {
		await this.#looked;
		await press();
		this.#looked = sleep(TIME_TO_LOOK_MS);
	}

	/** Opens a table from the lobby. @param {RegExp} game @param {Record<string, string | boolean>} choices By their labels. */
	async opens(game, choices = {}) {
		await this.presses(game);
		for (const [label, value] of Object.entries(choices)) {
			if (typeof value === "boolean") await this.switches(label, value);
			else if (label === "Target score") await this.fills(label, value);
			else await this.page.getByLabel(label).selectOption(value);
		}
		await this.presses("Open the table");
		return this.tableCode();
	}

	/** @param {string} label @param {string} text */
	async fills(label, text) {
		await this.page.getByLabel(label).filter({ visible: true }).fill(text);
	}

	/** @param {string} question @param {string} amount */
	async stakes(question, amount) {
		await this.fills(question, amount);
		await this.presses(/^(Bet|Bring)$/);
	}

	/** @param {string} text */
	async says(text) {
		await this.page.getByRole("textbox", { name: "Chat" }).fill(text);
		await this.presses("Send");
	}

	/** @param {string | RegExp} text @param {string} within */
	async sees(text, within = "body") {
		await this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
	}

	/** Waits until `text` is nowhere in sight. @param {string | RegExp} text @param {string} within */
	async seesNo(text, within = "body") {
		await this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor({ state: "detached" });
	}

	/** @param {string} description */
	async seesPicture(description) {
		await this.page.getByRole("img", { name: description }).first().waitFor();
	}

	/** What a camera would read from the picture that `selector` finds. @param {string} selector */
	async scans(selector) {
		const side = 300;
		const pixels = await this.page.locator(selector).evaluate(async (element, side) => {
			const picture = /** @type {HTMLImageElement} */ (element);
			await picture.decode();
			const canvas = new OffscreenCanvas(side, side).getContext("2d");
			canvas?.drawImage(picture, 0, 0, side, side);
			return [...(canvas?.getImageData(0, 0, side, side).data ?? [])];
		}, side);
		return jsqr.default(Uint8ClampedArray.from(pixels), side, side)?.data;
	}

	/** The code in the address bar. */
	async tableCode() {
		await this.page.waitForURL(/\/t\//);
		return new URL(this.page.url()).pathname.replace("/t/", "");
	}
}
