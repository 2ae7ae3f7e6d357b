// Greedy Pig on the projector: the die and the class, the leaders, the podium and then the slides.

import { button, paragraphs } from "../../common/controls.js";
import { secondsLeft } from "../../common/countdown.js";
import { h } from "../../common/dom.js";
import { dieAndPot } from "../../common/greedy.js";
/** @import { Message } from "../../common/link.js" */
/** @import { Press } from "../../common/remote.js" */
/** @import { GreedyBoard, GreedyView, LeaderView } from "../../types.js" */
/** @import { BoardApp, State } from "../main.js" */
import { named } from "../../common/pictures/avatar.js";
import { rolls } from "../../common/pictures/die.js";
import { confetti, podium } from "../../common/pictures/podium.js";
import { qrCode } from "../panels.js";
import { faces } from "./faces.js";
import { slide } from "./slide.js";

/** The host's page speaks up every second. */
const REMOTE_LASTS_MS = 3000;

/** A presenter's clicker sends the page keys. @type {Record<string, Press | undefined>} */
const KEYS = { ArrowRight: "next", PageDown: "next", " ": "next", ArrowLeft: "back", PageUp: "back" };

/** @param {State} state @param {Message<"room">} room @param {GreedyBoard} game */
export function greedyBoard(state, { link }, game) {
	const { view } = game;
	const footer = h(
		"footer",
		h("b", game.slide?.number ?? view.progress, view.rehearsal && " · Rehearsal"),
		h("p.grow", "Join at ", h("b#address", link)),
		controls(state, game),
	);
	return h("main#greedy", { class: view.phase }, game.slide ? slide(state, game.slide) : scene(state, game), footer);
}

/** @param {State} state @param {GreedyBoard} game */
function scene(state, { view, rules, count, faces: all }) {
	const caption = h("h2#caption", { key: view.step }, view.caption);
	if (view.phase === "finished") {
		const medallists = view.leaders.filter(({ place }) => ["1st", "2nd", "3rd"].includes(`${place}`));
		return h("section#stage.felt.whole", caption, podium(state, medallists), confetti(view.game));
	}
	if (view.phase === "leaders") {
		const lines = view.leaders.map((it) => leader(state, it));
		return h("section#stage.felt.whole", caption, h("ol#leaders", lines));
	}
	const words = [caption, h("p#count", count, clock(state, view)), rolls(view.dice, view.phase === "over")];
	const stage =
		view.phase === "gathering"
			? h("div#words", h("h2#caption", "Greedy Pig"), paragraphs(rules), h("p#count", count))
			: [dieAndPot(view), h("div#words", words)];
	return [h("section#stage.felt", stage, qrCode()), faces(state, all, view)];
}

/** @param {State} state @param {GreedyView} view */
const clock = ({ greedyReceived, now }, { seconds_left }) =>
	seconds_left !== null && h("b#clock", { role: "timer" }, `${secondsLeft(seconds_left, greedyReceived, now)} s`);

/** @param {State} state @param {LeaderView} leader */
function leader(state, { place, result, climbed, is_winner, ...player }) {
	const move = climbed !== 0 && `${climbed > 0 ? "▲" : "▼"} ${Math.abs(climbed)}`;
	return h(
		"li",
		{ key: `${player.id}`, class: [is_winner && "winner"], style: { "--climbed": climbed } },
		h("b.rank", place),
		h("span.named.grow", named(state, player, climbed > 0 || is_winner ? "happy" : "calm")),
		h("small", { class: climbed > 0 ? "up" : "down" }, move),
		h("b", result),
	);
}

/** @param {State} state @param {GreedyBoard} game */
function controls({ now, remoteHeard }, { view, slide, waits_for_the_host }) {
	if (!waits_for_the_host && view.phase !== "finished") return null;
	if (now > remoteHeard + REMOTE_LASTS_MS) return !slide && h("small.faint", "The host presses Next.");
	/** @type {(label: string, press: Press) => import("../../common/dom.js").Child} */
	const control = (label, press) => button(label, (app) => app.state.remote.send(press), { tabindex: -1 });
	return [slide && control("← Back", "back"), !slide?.is_the_last && control("Next →", "next")];
}

/** @param {BoardApp} app @param {KeyboardEvent} event */
export function pressKey({ state }, event) {
	const press = KEYS[event.key];
	if (!press || !state.greedy) return;
	// Or the space bar would also press a button that has the focus.
	event.preventDefault();
	if (!event.repeat) state.remote.send(press);
}
