// Changing one's face. Each press is the change itself.

import { button } from "../../common/controls.js";
import { h } from "../../common/dom.js";
/** @import { Avatar } from "../../types.js" */
/** @import { State } from "../state.js" */
import { avatarOf, COLOURS, CREATURES, portrait } from "../../common/pictures/avatar.js";

/** @param {State} state @param {number} id */
export function avatarPicker(state, id) {
	const [colour, creature] = avatarOf(state, id);
	/** @param {string} word @param {Avatar} avatar */
	const choice = (word, avatar) => {
		const isChosen = word === colour || word === creature;
		const props = { "aria-label": word, title: word, "aria-pressed": `${isChosen}` };
		return button(
			portrait(avatar, isChosen ? "happy" : "calm"),
			(app) => app.request({ choose_avatar: avatar }),
			props,
		);
	};
	const [creatures, colours] = [
		CREATURES.map((it) => choice(it, [colour, it])),
		COLOURS.map((it) => choice(it, [it, creature])),
	];
	return [h("h3", `You are the ${colour} ${creature}`), h("div.picker", creatures), h("div.picker.colours", colours)];
}
