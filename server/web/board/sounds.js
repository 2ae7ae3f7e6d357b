// What the board plays, once someone has switched its sound on.

/** @import { BoardApp, State } from "./main.js" */
import { button } from "../common/controls.js";
import { playTheRoll } from "../common/greedy.js";
import { play, switchSound } from "../common/sound.js";
import { revealed } from "./tournament/tournament.js";

/** @param {State} state */
export const soundButton = ({ hasSound, isSilenced }) =>
	!isSilenced && button(hasSound ? "Turn sound off" : "Turn sound on", switchSound, { id: "sound" });

/** Only the biggest news of each second is played. @param {BoardApp} app @param {State} before */
export function playTheNews({ state }, { board: before }) {
	const { board } = state;
	if (state.greedy || !board || !before || board === before) return;
	const [tournament, earlier] = [board.tournament_view, before.tournament_view];
	if (tournament?.heading !== earlier?.heading) play(state, "lead");
	else if (JSON.stringify(board.standings) !== JSON.stringify(before.standings)) play(state, "hold");
	else if (board.players > before.players || tournament?.entrants !== earlier?.entrants) play(state, "arrival");
}

/** @param {BoardApp} app @param {State} before */
export function playThePodium({ state }, before) {
	const tournament = !state.greedy && state.board?.highlights?.games.length === 0 && state.board.tournament_view;
	if (!tournament || revealed(state, tournament) >= revealed(before, tournament)) return;
	play(state, revealed(state, tournament) === 1 ? "win" : "streak");
}

/** @type {Record<string, "lead" | "hold" | "wipeout" | "streak" | "win" | undefined>} */
const GREEDY_TUNES = { began: "lead", revealed: "hold", over: "wipeout", leaders: "streak", finished: "win" };

/** @param {BoardApp} app @param {State} before */
export function playGreedy({ state }, before) {
	const view = state.greedy?.view;
	if (!view || view.step === before.greedy?.view.step) return;
	const tune = GREEDY_TUNES[view.phase];
	if (tune) play(state, tune);
	else playTheRoll(state, view);
}
