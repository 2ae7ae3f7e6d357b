// Getting the attention of a player who may have looked away.

/** @import { PlayerApp, State } from "../state.js" */
import { changedBox, checkbox } from "../../common/controls.js";
import { save } from "../../common/storage.js";

export const IS_PHONE = matchMedia("(pointer: coarse)").matches;
/** An iPhone cannot be made to vibrate, and a laptop only claims that it can. */
const VIBRATES = IS_PHONE && "vibrate" in navigator;

/** @param {State} state */
export function alertPlayer({ alerts, speaker }) {
	if (!alerts || !speaker) return;
	if (VIBRATES) navigator.vibrate(150);
	else chime(speaker);
}

/** @param {AudioContext} speaker */
function chime(speaker) {
	const [tone, volume] = [new OscillatorNode(speaker, { frequency: 880 }), new GainNode(speaker)];
	const [start, end] = [speaker.currentTime, speaker.currentTime + 0.3];
	volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
	tone.connect(volume).connect(speaker.destination);
	tone.start();
	tone.stop(end);
}

/** @param {State} state */
export const alertSwitch = ({ alerts }) =>
	checkbox(`${VIBRATES ? "Vibrate" : "Chime"} when my turn comes`, { checked: alerts, onchange: switchAlerts });

/** @param {PlayerApp} app @param {Event} change */
function switchAlerts(app, change) {
	const alerts = changedBox(change).checked;
	save("localStorage", "alert", alerts ? "on" : "off");
	app.set({ alerts });
	alertPlayer(app.state);
}

/** For each press. @param {PlayerApp} app */
export function wakeSpeaker(app) {
	if (!app.state.speaker) app.set({ speaker: new AudioContext() });
	// A phone suspends it while asleep. One with no speaker refuses, and there is nothing to do then.
	app.state.speaker?.resume().catch(() => {});
}
