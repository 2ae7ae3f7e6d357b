/** @import { TimedText } from "./types.js" */

/** By the wall clock, which goes on while a phone sleeps. @param {number} seconds @param {number} received */
export const secondsLeft = (seconds, received) => Math.max(0, seconds - Math.floor((Date.now() - received) / 1000));

/** The words as they are true now. @param {TimedText} text @param {number} received When its countdown was read. */
export const wordsNow = ({ before, seconds, after }, received) =>
	before + (seconds === null ? "" : `${secondsLeft(seconds, received)}\u00a0s`) + after;
