/** @import { Tab, Use } from "./engine.js" */
/** @import { Query } from "./find.js" */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import jsqr from "jsqr";
import { find } from "./find.js";
import { legibilityFaults } from "./legibility.js";
import { TIMEOUT_MS } from "./program.js";

/** A string is looked for as it is. It is the whole of a button's name, and a part of anything else. @typedef {string | RegExp} Words */

/** The page takes a quicker press for part of the one before. */
const TIME_TO_LOOK_MS = 450;
const POLL_MS = 40;

/** @param {Query["kind"]} kind @param {Words} words @param {string} within @returns {Query} */
function query(kind, words, within = "body") {
	if (words instanceof RegExp) return { kind, within, words: words.source };
	const literally = words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
	return { kind, within, words: kind === "button" ? `^${literally}$` : literally };
}

/** Someone at a browser of any engine. */
export class User {
	#looked = Promise.resolve();

	/** @param {Tab} tab */
	constructor(tab) {
		this.tab = tab;
	}

	/** Playwright's own hold on the tab. */
	get page() {
		return this.tab.page ?? assert.fail("This test needs CHROMIUM_ONLY.");
	}

	/** @param {string} link */
	visits(link) {
		return this.tab.goto(link);
	}

	reloads() {
		return this.tab.reload();
	}

	/** Closes the tab, and opens another in the same browser. */
	async opensNewTab(path = "/") {
		const address = new URL(path, await this.address());
		this.tab = await this.tab.replace();
		await this.visits(address.href);
	}

	/** @param {string} name */
	async enters(name) {
		await this.fills("Your name", name);
		await this.presses("Come in");
	}

	/** @param {Words[]} names */
	async presses(...names) {
		for (const name of names) await this.pressesIn("body", name);
	}

	/** @param {string} within @param {Words} name */
	pressesIn(within, name) {
		return this.#onPurpose(() => this.#uses({ ...query("button", name, within), mustBeReady: true }));
	}

	/** Only in Chromium. @param {string} button */
	async downloads(button) {
		const [download] = await Promise.all([this.page.waitForEvent("download"), this.presses(button)]);
		return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
	}

	/** Presses what is no button. @param {Words} text */
	touches(text) {
		return this.#onPurpose(() => this.#uses(query("text", text)));
	}

	/** Presses a box, which switches a checkbox. @param {Words} label */
	pressesBox(label) {
		return this.#onPurpose(() => this.#uses(query("box", label)));
	}

	/** @param {string} key */
	async pressesKey(key) {
		await sleep(TIME_TO_LOOK_MS);
		await this.#onPurpose(() => this.tab.pressKey(key));
	}

	/** Into whatever has the focus. @param {string} text */
	async types(text) {
		for (const key of text) await this.tab.pressKey(key);
	}

	/** Replaces what is in a box. @param {Words} label @param {string} type */
	fills(label, type, within = "body") {
		return this.#uses(query("box", label, within), { type });
	}

	/** @param {Words} label @param {string} pick An option's value. */
	picks(label, pick) {
		return this.#uses(query("box", label), { pick });
	}

	/** Opens a table from the lobby. @param {RegExp} game @param {Record<string, string | boolean>} changes To the form, by their labels. */
	async opens(game, changes = {}) {
		await this.presses(game);
		for (const [label, value] of Object.entries(changes)) {
			if (typeof value === "boolean") await this.pressesBox(label);
			else if (label === "Target score") await this.fills(label, value);
			else await this.picks(label, value);
		}
		await this.presses("Open the table");
		return this.tableCode();
	}

	/** Asks for the rejoin code, where that is on offer. */
	async readsTheCode() {
		await this.presses("Show my rejoin code");
		await this.sees(/\d/, "#rejoin-code");
		return this.tab.evaluate(() => `${document.getElementById("rejoin-code")?.lastChild?.textContent}`);
	}

	/** All that the browser keeps for the page. @returns {Promise<Record<string, string>>} */
	stored() {
		return this.tab.evaluate(() => ({ ...localStorage, ...sessionStorage }));
	}

	/** @param {string} question @param {string} amount */
	async stakes(question, amount) {
		await this.fills(question, amount);
		await this.presses(/^(Bet|Bring)$/);
	}

	/** @param {string} text */
	async says(text) {
		await this.fills(/^Chat$/, text);
		await this.presses("Send");
	}

	/** @param {Words} text @param {string} [within] */
	sees(text, within) {
		return this.#waits(query("text", text, within), true);
	}

	/** Waits until `text` is nowhere in sight. @param {Words} text @param {string} [within] */
	seesNo(text, within) {
		return this.#waits(query("text", text, within), false);
	}

	/** @param {Words} name @param {string} [within] */
	seesButton(name, within) {
		return this.#waits(query("button", name, within), true);
	}

	/** @param {Words} name */
	seesNoButton(name) {
		return this.#waits(query("button", name), false);
	}

	/** @param {string} description */
	seesPicture(description) {
		return this.#waits(query("picture", description), true);
	}

	/** The text of each element that `selector` finds now, or what is typed in it. @param {string} selector */
	reads(selector) {
		const read = (/** @type {string} */ selector) =>
			Array.from(document.querySelectorAll(selector), (it) =>
				it instanceof HTMLInputElement ? it.value : `${it.textContent}`,
			);
		return this.tab.evaluate(read, selector);
	}

	/** Where each element that `selector` finds is on the screen. @param {string} selector @returns {Promise<DOMRect[]>} */
	async measures(selector) {
		const measure = (/** @type {string} */ selector) =>
			Array.from(document.querySelectorAll(selector), (it) => it.getBoundingClientRect().toJSON());
		// Firefox's driver can give nothing if the page goes back in its history just then.
		return (await this.tab.evaluate(measure, selector)) ?? this.tab.evaluate(measure, selector);
	}

	/** Gives a way to read every text that `selector` has had from now on. @param {string} selector */
	async records(selector) {
		await this.tab.evaluate((selector) => {
			const texts = new Set();
			const read = () => {
				for (const { textContent } of document.querySelectorAll(selector)) texts.add(textContent);
			};
			new MutationObserver(read).observe(document.body, { subtree: true, childList: true, characterData: true });
			read();
			Object.assign(window, { texts });
		}, selector);
		return () => this.tab.evaluate(() => [...Reflect.get(window, "texts")]);
	}

	/** All that the page holds, in sight or not. */
	source() {
		return this.tab.evaluate(() => document.documentElement.outerHTML);
	}

	address() {
		return this.tab.evaluate(() => location.href);
	}

	/** The code in the address bar. */
	async tableCode() {
		await this.sees(/./, "#title");
		return new URL(await this.address()).pathname.replace("/t/", "");
	}

	/** What a camera would read from the picture that `selector` finds. @param {string} selector */
	async scans(selector) {
		const side = 300;
		const pixels = await this.tab.evaluate(
			async ({ selector, side }) => {
				const picture = /** @type {HTMLImageElement} */ (document.querySelector(selector));
				await picture.decode();
				const canvas = new OffscreenCanvas(side, side).getContext("2d");
				canvas?.drawImage(picture, 0, 0, side, side);
				return [...(canvas?.getImageData(0, 0, side, side).data ?? [])];
			},
			{ selector, side },
		);
		return jsqr.default(Uint8ClampedArray.from(pixels), side, side)?.data;
	}

	/** Fails if any text is too small or too faint, by day or by night. @param {string} stop Says where in the test. */
	async checksLegibility(stop) {
		for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
			await this.tab.page?.emulateMedia({ colorScheme });
			assert.deepEqual(await this.tab.evaluate(legibilityFaults), [], `${stop}, ${colorScheme}`);
		}
	}

	/** Saves the screen, if `PICTURES` names a folder. @param {string} name */
	async takesPicture(name) {
		if (process.env.PICTURES) writeFileSync(`${process.env.PICTURES}/${name}.png`, await this.tab.screenshot());
	}

	/** @param {() => Promise<unknown>} press */
	async #onPurpose(press) {
		await this.#looked;
		await press();
		this.#looked = sleep(TIME_TO_LOOK_MS);
	}

	/** @param {Query} query @param {Use} use */
	#uses(query, use = {}) {
		return this.#until(`Could not use ${JSON.stringify(query)}`, () => this.tab.use(find, query, use));
	}

	/** @param {Query} query @param {boolean} isWanted */
	#waits(query, isWanted) {
		const hasCome = async () => !!(await this.tab.evaluate(find, query)) === isWanted;
		// A page that is being replaced cannot be asked.
		const poll = () => hasCome().catch(() => false);
		return this.#until(`${isWanted ? "Never" : "Still"} saw ${JSON.stringify(query)}`, poll);
	}

	/** @param {string} complaint @param {() => Promise<boolean>} succeeds */
	async #until(complaint, succeeds) {
		for (const deadline = performance.now() + TIMEOUT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
			if (await succeeds()) return;
		}
		assert.fail(`${complaint} in:\n${await this.tab.evaluate(() => document.body.innerText)}`);
	}
}
