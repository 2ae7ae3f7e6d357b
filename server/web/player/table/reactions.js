// The buttons that send a reaction, and the bubbles in which others' arrive.

import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { Refusal } from "../../common/link.js";
/** @import { Player, Reaction } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { named } from "../../common/pictures/avatar.js";
import { ICONS } from "../../common/pictures/reaction-icons.js";
import { play } from "../../common/sound.js";
import { note } from "../news/log.js";

/** @typedef {{from: Player, reaction: Reaction, until: number}} Bubble */

const SHOWN_MS = 2500;
/** They keep to one row, where there is no button and no score. */
const MOST_BUBBLES = 3;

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
