// The parts that the board's layouts share.

import { h } from "../common/dom.js";
/** @import { Child } from "../common/dom.js" */
/** @import { Player } from "../types.js" */
/** @import { Page } from "./fitted-list.js" */
/** @import { State } from "./main.js" */
import { named } from "../common/pictures/avatar.js";
import { fittedList } from "./fitted-list.js";

/** @typedef {{layout: "room" | "crowd" | "tournament", panels: Child}} Layout Each is in board.css. */

export const PAGE_SECONDS = 8;

export const qrCode = () => h("img#qr", { src: "/qr.svg", alt: "QR code of the room’s link" });

/** How many times a page has been due to turn. @param {State} state */
export const turns = ({ now, turnedAt }) => Math.floor(Math.abs(now - turnedAt) / 1000 / PAGE_SECONDS);

/** @param {string} title @param {Page} page */
const withPage = (title, { number, of }) => [title, of > 1 && `page ${number}/${of}`].filter(Boolean).join(" · ");

/** @param {string} id @param {string} title @param {string} about @param {Page} page */
export const listPanel = (id, title, about, page) =>
	h("section.panel", { id }, h("h2", withPage(title, page)), about && h("p.about.faint", about), page.list);

/** Faces and names, each of which pops up as it comes. @param {State} state @param {string} id @param {string} title @param {string} about @param {Player[]} players */
export function crowd(state, id, title, about, players) {
	const rows = players.map((it) => h("li.arrival", { key: it.id }, named(state, it, "happy")));
	return listPanel(id, title, about, fittedList(state, "crowd", rows, turns(state)));
}

/** A name whose type shrinks to keep it on one line. Some letters are much wider than the rest. @param {string} name */
export const fittedName = (name) =>
	h("bdi", { style: { "--letters": name.length + 0.6 * (name.match(/[MWmw\u1100-\uffff]/g)?.length ?? 0) } }, name);
