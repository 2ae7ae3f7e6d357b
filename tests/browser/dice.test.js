// A die's label can be right while nothing is drawn, so these read the pips from pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { PNG } from "pngjs";
import { LAPTOP } from "./harness/engine.js";
import { TIMEOUT_MS } from "./harness/program.js";
import { TestServer } from "./harness/server.js";

/** @typedef {{x: number, y: number, side: number, degrees: number}} Place The middle of a die, and how it lies. */

/** One to six, row by row. */
const FACES = ["... .o. ...", "..o ... o..", "..o .o. o..", "o.o ... o.o", "o.o .o. o.o", "o.o o.o o.o"];
/** Each throw turns a die further, and some faults show only at certain angles. */
const THROWS = [0, 1, 2, 5, 12, 50];
/** From the middle of a face to a pip at its side, in widths of the face. */
const PIP_SPACING = 0.25;

test("each face of a die is drawn, however often it has been thrown", async (t) => {
	const { tab } = await (await TestServer.start(t)).openPage(LAPTOP);
	const places = await tab.evaluate(throwDice, {
		modules: ["/page/common/pictures/die.js", "/page/common/dom.js"],
		counts: THROWS,
	});

	const expected = THROWS.flatMap(() => FACES);
	const deadline = performance.now() + TIMEOUT_MS;
	let seen;
	// WebKit's screenshot can be a few frames behind the page.
	do {
		const picture = PNG.sync.read(await tab.screenshot());
		seen = places.map((place) => readFace(picture, place));
	} while (!isDeepStrictEqual(seen, expected) && performance.now() < deadline);
	assert.deepEqual(seen, expected);
});

/**
 * This runs in the page. It fills it with a row of dice, from one to six, for each count of throws.
 * @param {{modules: string[], counts: number[]}} given @returns {Promise<Place[]>}
 */
async function throwDice({ modules, counts }) {
	const [{ die }, { draw }] = await Promise.all(modules.map((it) => import(it)));
	const tray = Object.assign(document.createElement("div"), { className: "felt" });
	tray.style.cssText = "--die: 48px; display: grid; grid: auto / repeat(6, auto); gap: 24px; padding: 24px";
	document.body.prepend(tray);
	const drawDice = (/** @type {boolean} */ isThrown) =>
		draw(
			tray,
			counts.map((count) => [1, 2, 3, 4, 5, 6].map((value) => (isThrown || !count ? die(value, count) : die()))),
			{},
		);
	drawDice(false);
	const places = Array.from(tray.querySelectorAll("span:has(> .face)"), (element) => {
		const { x, y, width, height } = element.getBoundingClientRect();
		const { rotate, width: side } = getComputedStyle(element);
		return { x: x + width / 2, y: y + height / 2, side: Number.parseFloat(side), degrees: Number.parseFloat(rotate) };
	});
	drawDice(true);
	await Promise.all(document.getAnimations().map((tumble) => tumble.finished));
	return places;
}

/** What is at each of the nine places for a pip. @param {PNG} picture @param {Place} place */
function readFace(picture, { x, y, side, degrees }) {
	const angle = (degrees * Math.PI) / 180;
	const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
	const steps = [-1, 0, 1].map((step) => step * side * PIP_SPACING);
	const row = (/** @type {number} */ down) =>
		steps.map((across) => readPixel(picture, x + across * cos - down * sin, y + across * sin + down * cos)).join("");
	return steps.map(row).join(" ");
}

/** A dot for the bare face, `o` for a black or red pip, and `?` for the felt. @type {(picture: PNG, x: number, y: number) => string} */
function readPixel({ width, data }, x, y) {
	const [red, green, blue] = data.subarray(4 * (Math.floor(y) * width + Math.floor(x)));
	if (Math.min(red, green, blue) > 200) return ".";
	return green < 50 && blue < 50 ? "o" : "?";
}
