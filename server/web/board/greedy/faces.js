// The class, standing or sitting. Everyone keeps their place, so that they can find themselves.

import { h } from "../../common/dom.js";
/** @import { Mood } from "../../common/pictures/avatar.js" */
/** @import { GreedyFace, GreedyView } from "../../types.js" */
/** @import { State } from "../main.js" */
import { avatar, avatarOf } from "../../common/pictures/avatar.js";
import { ICONS } from "../../common/pictures/reaction-icons.js";

/** Their panel is about this many times as wide as it is high. */
const SHAPE = 2.3;
/** With more, no name could be read. */
const MOST_NAMED = 45;

/** @type {Partial<Record<GreedyFace["stance"], Mood>>} */
const MOODS = { banked: "happy", caught: "dazed" };

/** @param {State} state @param {GreedyFace[]} all @param {GreedyView} view */
export function faces(state, all, { risk }) {
	const rows = Math.max(1, Math.round(Math.sqrt(all.length / SHAPE)));
	const nerves = risk === "high" || risk === "extreme" ? "tense" : "calm";
	const face = (/** @type {GreedyFace} */ { id, name, stance, banked, reaction }) =>
		h(
			"li",
			{ key: id, class: [stance, avatarOf(state, id)[0]] },
			h("div.figure", avatar(state, id, MOODS[stance] ?? nerves), h("b.body", mark(stance, banked))),
			reaction && h("span.reaction", { key: reaction }, ICONS[reaction]),
			all.length <= MOST_NAMED && h("bdi", { style: { "--letters": longestWord(name) } }, name),
		);
	const style = { "--rows": rows, "--columns": Math.ceil(all.length / rows) };
	return h("ul#faces", { style }, all.map(face));
}

/** @param {string} name */
const longestWord = (name) => Math.max(...name.split(" ").map((word) => word.length));

/** @param {GreedyFace["stance"]} stance @param {number | null} banked */
const mark = (stance, banked) => ({ chosen: "✓", caught: "0", banked: `${banked}`, standing: "", waiting: "" })[stance];
