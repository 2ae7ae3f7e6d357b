// What is shown over a page: a sheet, a toast, and word of a link that is down.

/** @import { AnyApp, SharedState } from "./app.js" */
/** @import { Child } from "./dom.js" */
import { button } from "./controls.js";
import { h } from "./dom.js";

/**
 * A sheet's screen is drawn from the state like any other. The sheet closes once that gives nothing.
 * @typedef {(state: any) => {title: string, body: Child} | false | null | undefined} SheetScreen
 * @typedef {{screen: SheetScreen, error: string, number: number}} Sheet
 */

/** @param {AnyApp} app @param {SheetScreen} screen */
export const openSheet = (app, screen) =>
	app.set({ sheet: { screen, error: "", number: (app.state.sheet?.number ?? 0) + 1 } });

/** For what will not change while it is read. @param {AnyApp} app @param {string} title @param {Child[]} body */
export const openFixedSheet = (app, title, ...body) => openSheet(app, () => ({ title, body }));

/** @param {AnyApp} app */
export const closeSheet = (app) => app.set({ sheet: null });

/** @param {AnyApp} app @param {string} text */
export const toast = (app, text) => app.set({ toast: { text, until: Date.now() + 3000 + 40 * text.length } });

/** An open sheet would cover a toast. @param {AnyApp} app @param {string} error */
export function showError(app, error) {
	if (app.state.sheet) app.set({ sheet: { ...app.state.sheet, error } });
	else toast(app, error);
}

/** @param {SharedState} state */
export const outageBar = ({ outage }) => h("p#outage", { role: "status" }, outage);

/** @param {SharedState} state @param {Child} above What stays in sight over any sheet. */
export const overlays = (state, above = null) => [
	dialog(state, above),
	h("p#toast", { role: "status" }, !!state.toast && state.now < state.toast.until && state.toast.text),
];

/** @param {SharedState} state @param {Child} above */
function dialog(state, above) {
	const { sheet } = state;
	const content = sheet?.screen(state);
	/** @param {AnyApp} app @param {HTMLElement} element */
	const drawn = (app, element) => {
		const dialog = /** @type {HTMLDialogElement} */ (element);
		if (content && !dialog.open) dialog.showModal();
		if (!content) dialog.close();
		if (!content && sheet && app.state.sheet === sheet) closeSheet(app);
	};
	const props = { "aria-labelledby": "sheet-title", drawn, oncancel: closeSheet, onclick: closeIfOutside };
	return h(
		"dialog#sheet.panel",
		props,
		content && [
			above,
			h("div.row", h("h2#sheet-title", content.title), button("✕", closeSheet, { "aria-label": "Close" })),
			h("div#sheet-body", { key: sheet?.number, mounted: scrollToTheTop }, content.body),
			h("p#sheet-error.error", { role: "alert" }, sheet?.error),
		],
	);
}

/** @param {AnyApp} _app @param {HTMLElement} body */
const scrollToTheTop = (_app, body) => body.parentElement?.scrollTo(0, 0);

/** @param {AnyApp} app @param {MouseEvent} press */
function closeIfOutside(app, { target, clientX: x, clientY: y }) {
	if (!(target instanceof HTMLDialogElement)) return;
	const { left, right, top, bottom } = target.getBoundingClientRect();
	if (x < left || x > right || y < top || y > bottom) closeSheet(app);
}
