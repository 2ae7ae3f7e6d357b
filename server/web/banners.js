// News that stays above the lobby or the table until it is dismissed, or its reason goes.
// Each reason has a key of its own, so one banner never takes the place of another.

/** @import { Child } from "./dom.js" */
import { $, button, fill, make } from "./dom.js";
import { toast } from "./overlay.js";

/** @type {Map<string, HTMLElement>} */
const banners = new Map();

/** @param {string} key @param {Child[]} words @param {Child[]} buttons */
export function showBanner(key, words, ...buttons) {
	const banner = banners.get(key) ?? $("banner").appendChild(make("section", "panel"));
	banners.set(key, banner);
	const dismiss = button("✕", () => dropBanner(key), "dismiss");
	dismiss.setAttribute("aria-label", "Dismiss");
	fill(banner, make("div", "", ...words), dismiss, make("div", "actions", ...buttons));
	if (banner.getBoundingClientRect().bottom < 0) toast(`${banner.firstChild?.textContent}`);
}

/** @param {string} key */
export const hasBanner = (key) => banners.has(key);

/** @param {string} key */
export function dropBanner(key) {
	banners.get(key)?.remove();
	banners.delete(key);
}

export function dropAllBanners() {
	for (const key of banners.keys()) dropBanner(key);
}
