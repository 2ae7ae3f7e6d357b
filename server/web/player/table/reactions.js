// The buttons that send a reaction, and the bubbles in which others' arrive.

/** @import { Player, Reaction } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { EXPRESSIONS, named } from "../../common/avatar.js";
import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { Refusal } from "../../common/link.js";
import { both, layer, oval, ovals } from "../../common/shapes.js";
import { play } from "../../common/sound.js";
import { note } from "../news/log.js";

/** @typedef {{from: Player, reaction: Reaction, until: number}} Bubble */

const SHOWN_MS = 2500;
/** They keep to one row, where there is no button and no score. */
const MOST_BUBBLES = 3;

const DISC = layer("fur", oval(20, 22, 16.5));

/** Each has a colour, and then its layers. */
const ICONS = {
	clap: icon("orange", [
		layer("fur", both("M19 21L18 11Q16 7 14 11L14 17L11 9Q8 6 7 11L9 20L6 17Q2 16 3 21L9 34Q14 40 19 35Z")),
		layer("line", `M20 1L20 6${both("M12 1L14 5")}`),
	]),
	wow: icon("blue", [
		DISC,
		layer("pale", ovals(13.5, 19.5, 4.5, 5.5)),
		layer("ink", ovals(14, 20, 2) + oval(20, 31, 3.5, 4.5)),
	]),
	laugh: icon("yellow", [DISC, ...EXPRESSIONS.happy]),
	groan: icon("purple", [DISC, layer("line", both("M10 16L16 20L10 23")), layer("ink", "M13 34Q20 20 27 34Z")]),
	luck: icon("green", [
		layer("shade", "M19 20L21 20L24 39L21 39Z"),
		layer("fur", ovals(12.5, 10.5, 7.5) + ovals(12.5, 24, 7.5)),
	]),
	fire: icon("red", [
		layer("fur", "M20 1Q23 10 30 17Q37 26 31 34Q20 44 9 34Q2 25 11 13Q12 19 15 19Q13 9 20 1Z"),
		layer("horn", "M20 21Q30 33 20 37Q10 33 20 21Z"),
	]),
};

/** @param {string} colour @param {import("../../common/dom.js").Child} layers */
function icon(colour, layers) {
	return h("svg.drawing", { class: colour, viewBox: "0 0 40 40", "aria-hidden": "true" }, layers);
}

/**
 * They are above the felt, where no answer can appear under a finger that was about to clap.
 * @param {State} state
 */
export const reactionButtons = ({ welcome, pause, isMuted }) =>
	h(
		"div#reactions",
		{ role: "group", "aria-label": "Reactions" },
		welcome?.reactions.map(({ reaction, label, keys }) =>
			button([ICONS[reaction], label], (app) => react(app, reaction), {
				"aria-keyshortcuts": keys,
				title: `${label} (${keys.toUpperCase()})`,
				disabled: !!pause || isMuted,
			}),
		),
	);

/** @param {PlayerApp} app @param {Reaction} reaction */
async function react(app, reaction) {
	try {
		await app.request({ react: reaction });
	} catch (error) {
		// Word of this would be in the way of the game, and the missing bubble says enough.
		if (!(error instanceof Refusal && error.kind === "reacts_too_fast")) throw error;
	}
}

/** @param {State} state */
export function bubbles(state) {
	const bubble = (/** @type {Bubble} */ { from, reaction, until }) =>
		state.now < until && h("li", { key: `${from.id} ${until}` }, ICONS[reaction], named(state, from));
	return h("ul#bubbles", { "aria-hidden": "true" }, state.bubbles.map(bubble));
}

/** The log keeps only each player's latest, for a screen reader and so that they can be hidden. @param {PlayerApp} app @param {Omit<Bubble, "until">} sent */
export function receiveReaction(app, { from, reaction }) {
	app.set({ log: app.state.log.filter((line) => line.kind !== "reaction" || line.from?.id !== from.id) });
	note(app, reaction, "reaction", { from });
	if (app.state.ignored.has(from.id)) return;
	const others = app.state.bubbles.filter((it) => it.from.id !== from.id);
	app.set({ bubbles: [...others, { from, reaction, until: Date.now() + SHOWN_MS }].slice(-MOST_BUBBLES) });
	play(app.state, "reaction");
}
