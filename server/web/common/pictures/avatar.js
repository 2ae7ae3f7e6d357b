// A player's face. It is drawn here, so it needs no font or file, and it can show how the game is going.

/** @import { Avatar, Colour, Creature } from "../../types.js" */
/** @import { SharedState } from "../app.js" */
import { h } from "../dom.js";
import { both, layer, oval, ovals } from "./shapes.js";

/** @typedef {keyof typeof EXPRESSIONS} Mood */

/** In the server's order, as are the creatures. @type {Colour[]} */
export const COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "pink"];

const HEAD = layer("fur", oval(20, 23.5, 15.5, 13.5));
const MUZZLE = layer("pale", oval(20, 29, 7, 5.5));
const NOSE = layer("ink", oval(20, 25.5, 2.2, 1.5));
const WHISKERS = layer("line", both("M1 25L9 26M2 31L9 29"));
const MANE = Array.from({ length: 10 }, (_, at) =>
	oval(20 + 14 * Math.sin(at * 0.628), 22 + 12.5 * Math.cos(at * 0.628), 5),
);

/** From back to front. */
const LAYERS = {
	bear: [layer("fur", ovals(8.5, 11.5, 5)), HEAD, MUZZLE, NOSE],
	fox: [
		layer("fur", both("M5 22L3 2L19 12Z")),
		HEAD,
		layer("pale", both("M5.5 24Q15 23 20 27L20 36Q7 35 5.5 24Z")),
		layer("shade", both("M3 2L10 6.5L4 11Z")),
		NOSE,
	],
	owl: [
		layer("fur", both("M6 19L4 6L17 12Z")),
		HEAD,
		layer("pale", ovals(13.5, 20.5, 6.3)),
		layer("horn", "M17 23.5L23 23.5L20 28Z"),
	],
	cat: [layer("fur", both("M5.5 20L6 4L18 11Z")), HEAD, layer("ink", "M18 24.5L22 24.5L20 27Z"), WHISKERS],
	dragon: [
		layer("horn", both("M8 17Q0 10 5 1Q7 9 16 11Z")),
		layer("shade", `M16 11L20 3L24 11Z${both("M6 19L0 22L5 25L1 30L8 31Z")}`),
		HEAD,
		layer("ink", ovals(17.5, 25.5, 1)),
	],
	koala: [
		layer("fur", ovals(7.5, 14, 6.7)),
		layer("pale", ovals(7.5, 14, 4)),
		HEAD,
		layer("ink", oval(20, 23.5, 2.8, 4)),
	],
	lion: [layer("shade", MANE.join("")), layer("fur", oval(20, 23, 12.5, 12)), MUZZLE, NOSE],
	frog: [layer("fur", oval(20, 26.5, 18, 11)), layer("fur", ovals(13, 18, 6.7)), layer("pale", ovals(13.2, 19, 4.6))],
	rabbit: [layer("fur", ovals(13, 9.5, 4, 8.5)), layer("pale", ovals(13, 9, 1.7, 5.5)), HEAD, NOSE],
	puppy: [HEAD, MUZZLE, layer("shade", both("M13 11Q0 8 1 26Q8 30 10 17Z")), NOSE],
	unicorn: [
		layer("fur", both("M6 19L6 7L15 12Z")),
		HEAD,
		layer("horn", "M16.5 13L20 1L23.5 13Z"),
		layer("pale", oval(20, 30, 9, 6)),
	],
	mouse: [layer("fur", ovals(8.5, 9.5, 7.7)), layer("pale", ovals(8.5, 9.5, 4.8)), HEAD, NOSE, WHISKERS],
	robot: [
		layer("shade", `M19 4L21 4L21 12L19 12Z${oval(20, 4, 2.5)}M1 19L39 19L39 28L1 28Z`),
		layer("fur", "M5 11L35 11L35 37L5 37Z"),
		layer("pale", "M9 16L31 16L31 25L9 25Z"),
	],
};

export const CREATURES = /** @type {Creature[]} */ (Object.keys(LAYERS).slice(0, -1));

const EYES = layer("ink", ovals(14, 20.5, 1.9, 2.3));

export const EXPRESSIONS = {
	calm: [EYES, layer("line", "M16.5 29.5Q20 32.5 23.5 29.5")],
	happy: [layer("line", both("M11 21.5Q14 16.5 17 21.5")), layer("ink", "M15 28.5L25 28.5Q24 35 20 35Q16 35 15 28.5Z")],
	tense: [EYES, layer("line", both("M11 16.5L16 15")), layer("ink", oval(20, 31.5, 2.2, 2.8))],
	sad: [EYES, layer("line", `${both("M10.5 18L16 15.5")}M16 32.5Q20 28.5 24 32.5`)],
	dazed: [layer("line", `${both("M11.5 18L16.5 23M16.5 18L11.5 23")}M15 32L17.5 30L20 32L22.5 30L25 32`)],
};

/** The one that they have chosen, or else the one that their id gives. @param {SharedState} state @param {number} id @returns {Avatar} */
export const avatarOf = ({ avatars }, id) =>
	avatars.get(id) ?? [COLOURS[id % COLOURS.length], CREATURES[id % CREATURES.length]];

/** It always stands beside a name, so a screen reader passes over it. @param {[string, keyof typeof LAYERS]} avatar @param {Mood} mood */
export const portrait = ([colour, creature], mood = "calm") =>
	h(
		"svg.drawing.avatar",
		{ class: [colour, creature], viewBox: "0 0 40 40", "aria-hidden": "true" },
		LAYERS[creature],
		EXPRESSIONS[mood],
	);

/** The computer has no id. @param {SharedState} state @param {number | null} id @param {Mood} [mood] */
export const avatar = (state, id, mood) => portrait(id === null ? ["steel", "robot"] : avatarOf(state, id), mood);

/** @param {SharedState} state @param {{id: number | null, name: string}} player @param {Mood} [mood] */
export const named = (state, { id, name }, mood) => [avatar(state, id, mood), h("bdi", name)];
