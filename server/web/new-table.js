// The form for a new table. The server says which rows it has, as each choice is made.

/** @import { FormRow, Game, Setting } from "./types.js" */
import { input, make, onSubmit } from "./dom.js";
import { openSheet } from "./overlay.js";
import { request } from "./session.js";

/** @typedef {{element: HTMLElement, read: () => Setting, isTyped?: boolean}} Field */

/** @param {Game} game @param {string} [from] The table whose players are invited along. */
export async function showForm({ kind, name }, from) {
	const open = make("button", "primary big", "Open the table");
	const form = make("form", "", open);
	/** A row that is hidden keeps its value. @type {Map<string, Field>} */
	const fields = new Map();
	const filled = (/** @type {(field: Field) => boolean} */ counts) => {
		const shown = [...fields.values()].filter((field) => !field.element.hidden && counts(field));
		return { game: kind, from, settings: shown.map((field) => field.read()) };
	};
	const showRows = async () => {
		// What is typed may be unfinished, so it is checked only when the form is sent.
		const { rows } = (await request({ form: filled((field) => !field.isTyped) })).view;
		for (const [at, row] of rows.entries()) {
			if (fields.has(row.field)) continue;
			const field = fieldFor(row);
			fields.set(row.field, field);
			const next = rows.slice(at + 1).find((later) => fields.has(later.field));
			(fields.get(next?.field ?? "")?.element ?? open).before(field.element);
		}
		for (const [name, { element }] of fields) element.hidden = !rows.some((row) => row.field === name);
	};
	await showRows();
	form.onchange = showRows;
	onSubmit(form, () => request({ new_table: filled(() => true) }));
	openSheet(name, form);
	open.focus();
}

/** @param {FormRow} row @returns {Field} */
function fieldFor({ field, label, when_on, chosen, choices }) {
	if (when_on) {
		const box = input(field, { type: "checkbox", checked: !!chosen[field] });
		return { element: make("label", "check", box, when_on), read: () => ({ [field]: box.checked }) };
	}
	if (field === "target") {
		// The usual target is only a placeholder, so whatever is typed replaces it.
		const box = input(field, { type: "number", inputMode: "numeric", placeholder: `${chosen[field]}`, min: "1" });
		const read = () => (box.value ? { [field]: box.valueAsNumber } : chosen);
		return { element: make("label", "", label, box), read, isTyped: true };
	}
	const select = make("select", "", ...choices.map((it) => new Option(it.label, `${it.setting[field]}`)));
	Object.assign(select, { name: field, value: `${chosen[field]}` });
	return { element: make("label", "", label, select), read: () => choices[select.selectedIndex].setting };
}
