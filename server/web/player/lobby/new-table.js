// The form for a new table. The server says which rows it has, as each choice is made.

/** @import { Field, FormRow, Game, Setting } from "../../types.js" */
/** @import { PlayerApp, State } from "../state.js" */
import { boxOf, changedBox, checkbox, focus } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { openSheet } from "../../common/overlay.js";

/**
 * @typedef {object} NewTable
 * @property {Game} game
 * @property {string | null} from The table whose players are invited along.
 * @property {FormRow[]} rows
 * @property {Partial<Record<Field, Setting>>} chosen A row that is hidden keeps its value here.
 */

/** @param {PlayerApp} app @param {Game} game @param {string | null} from */
export async function showForm(app, game, from = null) {
	await update(app, { game, from, rows: [], chosen: {} });
	openSheet(app, form);
}

/** @param {PlayerApp} app @param {NewTable} newTable */
async function update(app, newTable) {
	const { game, from, chosen } = newTable;
	app.set({ newTable });
	const { rows } = (await app.request({ form: { game: game.kind, from, settings: Object.values(chosen) } })).view;
	if (app.state.newTable === newTable) app.set({ newTable: { ...newTable, rows } });
}

/** @param {State} state */
function form({ newTable }) {
	if (!newTable) return null;
	const rows = newTable.rows.map((row) => formRow(newTable, row));
	const submit = h("button.primary.big", { mounted: focus }, "Open the table");
	return {
		title: newTable.game.name,
		body: h("form", { onsubmit: (app, it) => open(app, newTable, it) }, rows, submit),
	};
}

/** A setting is an object with one key. @param {Setting} setting */
const contentOf = (setting) => Object.values(setting)[0];

/** @param {NewTable} newTable @param {FormRow} row */
function formRow(newTable, { field, label, when_on, chosen, note, choices }) {
	const value = contentOf(newTable.chosen[field] ?? chosen);
	/** @param {PlayerApp} app @param {Event} change */
	const onchange = (app, change) => {
		const box = changedBox(change);
		const choice = choices.find(({ setting }) => `${contentOf(setting)}` === `${when_on ? box.checked : box.value}`);
		return update(app, { ...newTable, chosen: { ...newTable.chosen, [field]: choice?.setting } });
	};
	if (when_on) return h("div", { key: field }, checkbox(when_on, { name: field, checked: !!value, onchange }));
	const options = choices.map((it) => h("option", { value: `${contentOf(it.setting)}` }, it.label));
	// The usual target is only a placeholder, so whatever is typed replaces it.
	const box =
		field === "target"
			? h("input", { name: field, type: "number", inputmode: "numeric", placeholder: value, min: 1 })
			: h("select", { name: field, value: `${value}`, onchange }, options);
	return [h("label", { key: field }, label, box), note && h("p.faint", note)];
}

/** @param {PlayerApp} app @param {NewTable} newTable @param {Event} submission */
function open(app, { game, from, rows, chosen }, submission) {
	const settings = rows.map((row) => chosen[row.field] ?? row.chosen);
	const target = boxOf(submission, "target");
	if (target?.value) settings.push({ target: target.valueAsNumber });
	return app.request({ new_table: { game: game.kind, from, settings } });
}
