// A hint, for as long as the table is in the position that it is about.

/** @import { PlayerApp } from "../../state.js" */
/** @import { Table } from "../steps.js" */
import { paragraphs } from "../../../common/controls.js";
import { h } from "../../../common/dom.js";
import { changeTable } from "../../state.js";
import { skipAhead } from "../pacing.js";

/** @param {PlayerApp} app */
export async function showHint(app) {
	// The server answers about the present, so the screen first catches up with it.
	skipAhead(app);
	const { code, position = 0 } = app.state.table?.view ?? {};
	const { lines } = await app.request("hint");
	if (app.state.table?.view.code === code) changeTable(app, { hint: { position, lines } });
}

/** @param {Table} table */
export function hint({ hint, view }) {
	if (hint?.position !== view.position) return null;
	const [advice, ...figures] = hint.lines;
	return figures.length ? h("details", h("summary", advice), paragraphs(figures)) : h("p", advice);
}
