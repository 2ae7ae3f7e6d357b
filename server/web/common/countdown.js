/** @import { TimedText } from "../types.js" */

/** What is left of `seconds`, which were read at `received`. @param {number} seconds @param {number} received @param {number} now */
export const secondsLeft = (seconds, received, now) => Math.max(0, Math.ceil(seconds - (now - received) / 1000));

/** The words as they are true `now`, if their countdown was read at `received`. @param {TimedText} text */
export const wordsNow = ({ before, seconds, after }, received = 0, now = received) =>
	before + (seconds === null ? "" : inBrief(secondsLeft(seconds, received, now))) + after;

/** @param {number} seconds */
const inBrief = (seconds) =>
	seconds > 60 ? `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}` : `${seconds}\u00a0s`;
