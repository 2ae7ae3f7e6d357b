// The class list: pasting one, who on it is missing, and saying who is who.

/** @import { Overview, Person, Reading, Student } from "../types.js" */
/** @import { HostApp, State } from "./state.js" */
import { boxOf, button, focus, paragraphs } from "../common/controls.js";
import { h } from "../common/dom.js";
import { closeSheet, openFixedSheet, openSheet, toast } from "../common/overlay.js";
import { controlButton, give } from "./orders.js";

const HOW = "Paste a name on each line, or columns from a spreadsheet or a course site. Students never see the list.";

/** @param {Overview} overview */
export function classListPanel({ class_list, people }) {
	const missing = class_list.filter((it) => !it.is_here);
	const unlinked = people.filter((it) => it.needs_a_link && it.state !== "absent");
	const [hasOne, text] = [class_list.length > 0, class_list.map((it) => it.name).join("\n")];
	return h(
		"section#class-list.panel",
		{ "aria-label": "Class list" },
		h(
			"div.row",
			h("h2", hasOne ? `Class list: ${class_list.length - missing.length} of ${class_list.length} here` : "Class list"),
			button(hasOne ? "Edit the list" : "Add a class list", (app) => edit(app, text)),
		),
		missing.length > 0 && [h("h3", "Missing"), h("div#missing.actions", missing.map(missingStudent))],
		unlinked.length > 0 && [
			h("h3", "Not on the list. Press a name to say who it is."),
			h(
				"div.actions",
				unlinked.map((person) => button(person.name, (app) => chooseStudent(app, person))),
			),
		],
	);
}

/** @param {Student} student */
function missingStudent({ name, is_linked, forget }) {
	const words = is_linked
		? "They have been here before, and are under Not here."
		: "They have never come under a name that is linked to this one.";
	return button(name, (app) => openFixedSheet(app, name, h("p", words), controlButton(forget)));
}

/** Whoever is linked already has a name here, which the host can merge with this one. @param {HostApp} app @param {Person} person */
export const chooseStudent = (app, { name }) =>
	openSheet(app, (/** @type {State} */ { overview }) => {
		const free = overview?.class_list.filter((it) => !it.is_linked) ?? [];
		const choices = free.map(({ name: student }) => button(student, () => give(app, { link: { name, student } })));
		const advice = h("p.faint", "If they have played here under another name, press that name and merge the two.");
		return { title: `Who is ${name}?`, body: [h("div.choices", choices), advice] };
	});

/** @param {HostApp} app @param {string} text */
function edit(app, text) {
	const box = h("textarea", { name: "list", rows: 10, value: text, spellcheck: "false", mounted: focus });
	const form = h("form", { onsubmit: read }, h("label", "Names", box), h("button.primary", "Check the list"));
	openFixedSheet(app, "Class list", h("p", HOW), form);
}

/** @param {HostApp} app @param {Event} submission */
async function read(app, submission) {
	const text = boxOf(submission, "list").value;
	const isRemoval = !text.trim() && !!app.state.overview?.class_list.length;
	if (isRemoval) return confirm(app, "Remove the class list?", "Remove it", null, { names: [], notes: [] });
	const { reading } = await app.request({ read_class_list: text });
	confirm(app, `Is this the class of ${reading.names.length}?`, "Use this list", text, reading);
}

/** @param {HostApp} app @param {string} title @param {string} verb @param {string | null} text @param {Reading} reading */
function confirm(app, title, verb, text, { names, notes }) {
	const use = async () => {
		const { lines } = await app.request({ set_class_list: text });
		closeSheet(app);
		toast(app, lines.join(" "));
	};
	const buttons = [button("Go back", () => edit(app, text ?? "")), button(verb, use, { class: "primary" })];
	const list = h(
		"ol#reading",
		names.map((name) => h("li", h("bdi", name))),
	);
	openFixedSheet(app, title, paragraphs(notes), list, h("div.actions", buttons));
}
