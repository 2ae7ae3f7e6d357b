/** @import { TimedText } from "./types.js" */

/** By the wall clock, which goes on while a phone sleeps. @param {number} deadline */
export const secondsUntil = (deadline) => Math.max(0, Math.ceil((deadline - Date.now()) / 1000));

/** The words as they are true now. @param {TimedText} text @param {number} received When its countdown was read. */
export const wordsNow = ({ before, seconds, after }, received) =>
	before + (seconds === null ? "" : `${secondsUntil(received + 1000 * seconds)}\u00a0s`) + after;
