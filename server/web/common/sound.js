// Every sound is a few notes, so there is no file to load.

/** @import { AnyApp, SharedState } from "./app.js" */

/** @typedef {[wave: OscillatorType, secondsANote: number, ...semitonesAboveA440: number[]]} Tune */

/** @satisfies {Record<string, Tune>} */
const TUNES = {
	draw: ["triangle", 0.035, -5, 2, -8],
	attention: ["sine", 0.3, 12],
	arrival: ["sine", 0.07, 3, 10],
	reaction: ["sine", 0.04, 14, 19],
	hold: ["triangle", 0.08, 7, 12],
	lead: ["triangle", 0.08, 3, 7, 10, 15],
	streak: ["triangle", 0.06, 10, 12, 15, 19, 22],
	wipeout: ["sawtooth", 0.13, -12, -17, -24],
	all_in: ["square", 0.09, -19, -19, -19, -12],
	twenty_one: ["sine", 0.06, 12, 16, 19, 24],
	bust: ["sawtooth", 0.07, -9, -16, -13, -22, -29],
	win: ["square", 0.1, 3, 7, 10, 15, 10, 15],
	tie: ["triangle", 0.12, 0, 0],
	loss: ["triangle", 0.2, -2, -5, -9],
};

/** A roll sounds higher as there is more to lose. */
export const PITCHES = { low: 0, rising: 4, high: 8, extreme: 13 };

/** Nothing, unless this device's sound is on and the host allows it. @param {SharedState} state @param {keyof typeof TUNES} name */
export function play({ speaker, hasSound, isSilenced }, name, semitonesHigher = 0) {
	if (!hasSound || isSilenced || speaker?.state !== "running") return;
	const [type, length, ...notes] = TUNES[name];
	// These two waves sound much louder than the others.
	const loudness = type === "square" || type === "sawtooth" ? 0.06 : 0.2;
	for (const [at, note] of notes.entries()) {
		const start = speaker.currentTime + at * length;
		const tone = new OscillatorNode(speaker, { type, detune: 100 * (note + semitonesHigher) });
		const volume = new GainNode(speaker);
		volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 2.5 * length);
		tone.connect(volume).connect(speaker.destination);
		tone.start(start);
		tone.stop(start + 2.5 * length);
	}
}

/** For each press, since a browser allows no sound before one. @param {AnyApp} app */
export async function wakeSpeaker(app) {
	if (!app.state.speaker) app.set({ speaker: new AudioContext() });
	// A phone suspends it while asleep. One with no speaker refuses, and there is nothing to do then.
	await app.state.speaker.resume().catch(() => {});
}

/** @param {AnyApp} app */
export async function switchSound(app) {
	app.set({ hasSound: !app.state.hasSound });
	await wakeSpeaker(app);
	play(app.state, "hold");
}
