// Outlines for the small drawings, which are 40 units square. avatar.css says how each kind of layer is painted.

import { h } from "../dom.js";

/** @param {"fur" | "shade" | "pale" | "horn" | "ink" | "line"} paint @param {string} outline */
export const layer = (paint, outline) => h(`path.${paint}`, { d: outline });

/** Its centre, and then its radii. @type {(x: number, y: number, across: number, down?: number) => string} */
export const oval = (x, y, across, down = across) =>
	`M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;

/** One on the left, and its twin on the right. @type {typeof oval} */
export const ovals = (x, ...rest) => oval(x, ...rest) + oval(40 - x, ...rest);

/** The same for an outline, all of whose numbers are absolute points. @param {string} left */
export const both = (left) => left + left.replace(/([\d.]+) ([\d.]+)/g, (_, x, y) => `${40 - x} ${y}`);
