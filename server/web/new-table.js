/** @import { Game } from "./types.js" */
import { make, onSubmit } from "./dom.js";
import { openSheet } from "./overlay.js";
import { card, Die } from "./pieces.js";
import { ask } from "./visit.js";

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} blurb
 * @property {() => HTMLElement[]} art
 * @property {() => HTMLElement[]} fields
 * @property {(chosen: (name: string) => string) => Game} read
 */

const SEATS = { 4: "4", 3: "3", 2: "2", 1: "Just me" };
const RIVALS = {
	"": "A person",
	hold10: "The computer: holds at 10",
	hold20: "The computer: holds at 20",
	perfect: "The computer: plays perfectly",
};

/** @type {Offer[]} */
export const GAMES = [
	{
		name: "TwentyOne",
		blurb: "Get closer to 21 than the dealer.",
		art: () => [card(10), card(11)],
		fields: () => [choice("Seats", "seats", SEATS), check("Deal to everyone at once", "together")],
		read: (chosen) => ({
			twentyone: { seats: +chosen("seats"), dealing: chosen("together") ? "together" : "one_at_a_time" },
		}),
	},
	{
		name: "Pig",
		blurb: "Roll for as long as you dare.",
		art: () => [new Die(1).element],
		fields: () => [
			choice("Against", "computer", RIVALS),
			make("label", "", "Target score", input("target", { type: "number", value: "100", min: "1", required: true })),
			check("Allow hints between people", "hints"),
		],
		read: (chosen) => ({
			pig: { target: +chosen("target"), computer: chosen("computer") || null, hints: !!chosen("hints") },
		}),
	},
	{
		name: "Craps",
		blurb: "Two dice, and everyone cheers together.",
		art: () => [new Die(3).element, new Die(4).element],
		fields: () => [choice("Seats", "seats", SEATS)],
		read: (chosen) => ({ craps: { seats: +chosen("seats") } }),
	},
];

/** @param {Offer} offer @param {string} [from] The table whose players are invited along. */
export function setUp({ name, fields, read }, from) {
	const open = make("button", "primary big", "Open the table");
	const form = make(
		"form",
		"",
		...fields(),
		!from && check("Private: only those with the link can find it", "private"),
		open,
	);
	onSubmit(form, () => {
		const chosen = new FormData(form);
		const game = read((key) => `${chosen.get(key) ?? ""}`);
		return ask(from ? { invite: { from, game } } : { open: { game, private: chosen.has("private") } });
	});
	openSheet(name, form);
	open.focus();
}

/** @param {string} name @param {Record<string, string | boolean>} settings */
export const input = (name, settings) => Object.assign(make("input"), { name }, settings);

/** @param {string} label @param {string} name */
const check = (label, name) => make("label", "check", input(name, { type: "checkbox" }), label);

/** @param {string} label @param {string} name @param {Record<string, string>} options */
function choice(label, name, options) {
	const all = Object.entries(options).map(([value, words]) => new Option(words, value));
	const select = Object.assign(make("select", "", ...all), { name });
	if (options === SEATS) select.value = "4";
	return make("label", "", label, select);
}
