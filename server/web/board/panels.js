// The parts that the board's layouts share.

/** @import { Child, Tag } from "../common/dom.js" */
/** @import { Page } from "./fitted-list.js" */
/** @import { State } from "./main.js" */
import { h } from "../common/dom.js";

/** @typedef {{layout: "room" | "signing-up" | "round" | "end", panels: Child}} Layout Each is in board.css. */

export const PAGE_SECONDS = 8;

export const qrCode = () => h("img#qr", { src: "/qr.svg", alt: "QR code of the room’s link" });

/** How many times a page has been due to turn. @param {State} state */
export const turns = ({ now, turnedAt }) => Math.floor(Math.abs(now - turnedAt) / 1000 / PAGE_SECONDS);

/** @param {string} title @param {Page} page */
export const withPage = (title, { number, of }) =>
	[title, of > 1 && `page ${number}/${of}`].filter(Boolean).join(" · ");

/** @param {string} title @param {string} about @param {Page} page */
export const ranking = (title, about, page) =>
	h("section#ranking.panel", h("h2", withPage(title, page)), about && h("p#phase.faint", about), page.list);

/** @param {string} rank @param {Child} who @param {string | null} note @param {string} figure @returns {Tag} */
export const rankRow = (rank, who, note, figure) =>
	h("li", h("b.rank", rank), who, h("small.faint", note), h("b.score", figure));
