// Getting the attention of a player who may have looked away, and the switches for that and for sound.

/** @import { PlayerApp, State } from "../state.js" */
import { button, changedBox, checkbox } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { toast } from "../../common/overlay.js";
import { layer } from "../../common/pictures/shapes.js";
import { play, switchSound } from "../../common/sound.js";
import { remove, save } from "../../common/storage.js";

export const IS_PHONE = matchMedia("(pointer: coarse)").matches;
/** An iPhone cannot be made to vibrate, and a laptop only claims that it can. */
const VIBRATES = IS_PHONE && "vibrate" in navigator;

const SPEAKER = layer("fur", "M3 15L11 15L20 7L20 33L11 25L3 25Z");
const [WAVES, CROSS] = ["M26 14Q30 20 26 26M31 9Q39 20 31 31", "M27 15L37 25M37 15L27 25"].map((it) =>
	layer("line", it),
);

/** @param {State} state */
export function alertPlayer(state) {
	// Like a sound, it is allowed only after a first press.
	if (VIBRATES && state.vibrates && state.speaker) navigator.vibrate(150);
	play(state, "attention");
}

/** @param {State} state */
export const soundButton = ({ hasSound, isSilenced }) =>
	button(h("svg.drawing", { viewBox: "0 0 40 40" }, SPEAKER, hasSound && !isSilenced ? WAVES : CROSS), toggleSound, {
		id: "sound",
		"aria-label": "Sound",
		"aria-pressed": `${hasSound}`,
	});

/** @param {State} state */
export const alertSwitches = ({ hasSound, vibrates }) => [
	checkbox("Play sounds", { checked: hasSound, onchange: toggleSound }),
	VIBRATES && checkbox("Vibrate when my turn comes", { checked: vibrates, onchange: switchVibration }),
];

/** @param {PlayerApp} app */
function toggleSound(app) {
	switchSound(app);
	if (!app.state.hasSound) return remove("localStorage", "sound");
	save("localStorage", "sound", "on");
	if (app.state.isSilenced) toast(app, "The host has silenced the room for now.");
}

/** @param {PlayerApp} app @param {Event} change */
function switchVibration(app, change) {
	const vibrates = changedBox(change).checked;
	save("localStorage", "alert", vibrates ? "on" : "off");
	app.set({ vibrates });
	alertPlayer(app.state);
}
