// Who is here, and what pressing a name offers.

import { button, changedBox } from "../common/controls.js";
import { h } from "../common/dom.js";
import { openFixedSheet, openSheet } from "../common/overlay.js";
/** @import { Overview, Person, PersonState } from "../types.js" */
/** @import { HostApp, State } from "./state.js" */
import { named } from "../common/pictures/avatar.js";
import { chooseStudent } from "./class-list.js";
import { controlButton, nameForm, use, withControl } from "./orders.js";

/** What a search goes by, so that `jose` finds José and `oneil` finds O’Neil. @param {string} text */
const letters = (text) =>
	text
		.normalize("NFKD")
		.replace(/[\p{M}\p{P}\s]/gu, "")
		.toLowerCase();

/** @param {State} state @param {Overview} overview */
export function peoplePanel(state, { people, free_absent_names, refused_names }) {
	const { search, lookedAt } = state;
	const found = people.filter(({ name, student }) =>
		[name, student ?? ""].some((it) => letters(it).includes(letters(search))),
	);
	const absent = found.filter(({ state }) => state === "absent");
	const present = found.filter(({ state }) => state !== "absent");
	const box = { type: "search", "aria-label": "Find a name", placeholder: "Find a name", oninput: find };
	return h(
		"section#people.panel",
		{ "aria-label": "Students" },
		h(
			"div.row",
			h("h2", "Students"),
			h("p#head-count.grow.faint", { role: "status" }, headCount(people)),
			h("input#search", box),
		),
		refusedNames(refused_names.filter(([name]) => !lookedAt.includes(name))),
		!found.length &&
			h("p.faint", people.length ? "No name matches." : "No one has come yet. Put the board on the projector."),
		h(
			"div#present.people",
			present.map((it) => card(state, it)),
		),
		// That button frees every absent name, and not just those that a search has left in sight.
		absent.length > 0 &&
			h("div.row", h("h3", "Not here"), found.length === people.length && controlButton(free_absent_names)),
		h(
			"div#absent.people",
			absent.map((it) => card(state, it)),
		),
	);
}

/** @param {HostApp} app @param {Event} input */
const find = (app, input) => app.set({ search: changedBox(input).value });

/** @param {Person[]} people */
function headCount(people) {
	const count = (/** @type {PersonState} */ state) => people.filter((it) => it.state === state).length;
	const [stuck, offline] = [count("stuck"), count("offline")];
	return [`${count("here") + stuck} here`, stuck && `${stuck} stuck`, offline && `${offline} offline`]
		.filter(Boolean)
		.join(" · ");
}

/** @param {State} page @param {Person} person */
function card(page, { id, name, student, state, place, trouble, tags }) {
	const marks = tags.map((tag) => [" ", h("span.tag", tag)]);
	const words = [
		h("span.who", named(page, { id, name }), marks),
		student && letters(student) !== letters(name) && h("small", h("bdi", student)),
		trouble && h("small.trouble", trouble),
		place && h("small.faint", place),
	];
	return button(words, (app) => showPerson(app, id, name), { key: id, class: state });
}

/** @param {HostApp} app @param {number} id @param {string} name */
export function showPerson(app, id, name) {
	const form = nameForm("The new name", "Rename", (to) => ({ rename: { name, to } }));
	const rename = button("Rename", () => openFixedSheet(app, `Rename ${name}`, form));
	openSheet(app, (/** @type {State} */ { overview }) => {
		const person = overview?.people.find((it) => it.id === id && it.name === name);
		const choices = person && [
			rename,
			button("Merge into another name", () => chooseWhomToMerge(app, name)),
			person.needs_a_link && button("Link to the class list", () => chooseStudent(app, person)),
			person.controls.map((it) => controlButton(it)),
		];
		return choices && { title: name, body: h("div.choices", choices) };
	});
}

/** The likeliest come first: those whose names start alike. @param {HostApp} app @param {string} name */
function chooseWhomToMerge(app, name) {
	const merge = async (/** @type {string} */ into) => {
		const { control } = await app.request({ control: { merge: { name, into } } });
		if (control) use(app, control);
	};
	const others = (app.state.overview?.people ?? []).map((it) => it.name).filter((it) => it !== name);
	const isAlike = (/** @type {string} */ other) => Number(letters(other).startsWith(letters(name).slice(0, 3)));
	const choices = others
		.sort((one, other) => isAlike(other) - isAlike(one))
		.map((into) => button(into, () => merge(into)));
	openFixedSheet(
		app,
		`Who else is ${name}?`,
		h("p", "The name that you press is the one that stays."),
		h("div.choices", choices),
	);
}

/** They are behind a button, since this screen may be the one on the projector. @param {Overview["refused_names"]} refused */
function refusedNames(refused) {
	const rude = refused.filter(([, , why]) => why === "rude_name").length;
	const counted = (/** @type {number} */ count) => (count === 1 ? "a name" : `${count} names`);
	const words = [
		rude > 0 && `The word filter has stopped ${counted(rude)}. `,
		refused.length > rude && `New names are off, which has turned away ${counted(refused.length - rude)}.`,
	];
	return refused.length > 0 && h("div#refused-names", h("p", words), button("Look", offerToAllow));
}

/** @param {HostApp} app */
export function offerToAllow(app) {
	const refused = app.state.overview?.refused_names ?? [];
	const rows = refused.map(([name, allow]) => withControl(name, allow));
	app.set({ lookedAt: refused.map(([name]) => name) });
	openFixedSheet(
		app,
		"Let a name in",
		rows.length > 0 && [h("p.faint", "These were turned away. Allow any that belongs here."), h("ul.list", rows)],
		nameForm("A name to allow", "Allow", (name) => ({ allow_name: name })),
	);
}
