import jsqr from "jsqr";

/** Someone at a browser. They find things by their words, as a person or a screen reader does. */
export class BrowserUser {
	/** @param {import("playwright-core").Page} page */
	constructor(page) {
		this.page = page;
	}

	/** @param {string} name */
	async enters(name) {
		await this.fills("Your name", name);
		await this.presses("Come in");
	}

	/** @param {string | RegExp} name */
	button(name) {
		return this.page.getByRole("button", { name, exact: true });
	}

	/** @param {(string | RegExp)[]} names */
	async presses(...names) {
		for (const name of names) await this.button(name).click();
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
