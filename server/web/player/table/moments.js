// How the page makes much of a moment. The server says what has happened, and in which words.

import { h } from "../../common/dom.js";
/** @import { Moment, MomentKind, Step } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { avatar } from "../../common/pictures/avatar.js";
import { MOODS } from "../../common/pictures/moods.js";
import { CROWN } from "../../common/pictures/podium.js";
import { PITCHES, play } from "../../common/sound.js";
import { note } from "../news/log.js";
import { changeTable } from "../state.js";

/** It takes the place of the caption. @param {Pick<Moment, "kind" | "title" | "is_own" | "event">} moment */
export const banner = ({ kind, title, is_own, event }) =>
	h("p#moment", { key: event, class: [kind, is_own && "own"], "aria-hidden": "true" }, title);

/** @param {string[]} feats */
export const ribbons = (feats) => feats.map((feat) => h("p.feat", { key: feat }, feat));

/** The face of whoever the end of a game is about. @param {State} state @param {Step} view @param {Moment} moment */
export const hero = (state, { seats }, { kind, seat }) =>
	h("div#hero", { class: kind }, kind === "win" && CROWN, avatar(state, seats[seat]?.id ?? null, MOODS[kind]));

/** Sounds a step as it is shown, and asks what a new result has achieved. @param {PlayerApp} app @param {Step} view @param {Moment | null} before */
export async function greet(app, { moment, drew, risk, arrival, code }, before) {
	const isNew = !!moment && moment.event !== before?.event;
	// Others' good news is not played on a phone whose owner may just have lost by it.
	if (isNew && !arrival && (moment.is_own || moment.kind !== "win")) play(app.state, moment.kind);
	else if (drew) play(app.state, "draw", PITCHES[risk ?? "low"]);
	if (!isNew || !moment.is_own || !moment.is_a_result) return;
	const { lines = [] } = (await app.request("feats").catch(() => null)) ?? {};
	const { view } = app.state.table ?? {};
	if (view?.code !== code || view.moment?.event !== moment.event) return;
	changeTable(app, { feats: lines });
	for (const line of lines) note(app, line, "notice");
}
