// Getting the attention of a player who may have looked away.

import { input, make } from "./dom.js";
import { load, save } from "./storage.js";

export const isPhone = matchMedia("(pointer: coarse)").matches;
/** An iPhone cannot be made to vibrate, and a laptop only claims that it can. */
const vibrates = isPhone && "vibrate" in navigator;
let isOn = load("localStorage", "alert") !== "off";
/** A browser allows neither sound nor vibration before a first press. @type {AudioContext | null} */
let audio = null;

export function alertPlayer() {
	if (!isOn || !audio) return;
	if (vibrates) navigator.vibrate(150);
	else chime(audio);
}

/** @param {AudioContext} audio */
function chime(audio) {
	const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio)];
	const [start, end] = [audio.currentTime, audio.currentTime + 0.3];
	volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
	tone.connect(volume).connect(audio.destination);
	tone.start();
	tone.stop(end);
}

export function alertSwitch() {
	const box = input("alert", { type: "checkbox", checked: isOn });
	box.onchange = () => {
		isOn = box.checked;
		save("localStorage", "alert", isOn ? "on" : "off");
		alertPlayer();
	};
	return make("label", "check", box, `${vibrates ? "Vibrate" : "Chime"} when my turn comes`);
}

addEventListener("click", () => {
	audio ??= new AudioContext();
	// A phone suspends it while asleep. One with no speaker refuses, and there is nothing to do then.
	audio.resume().catch(() => {});
});
