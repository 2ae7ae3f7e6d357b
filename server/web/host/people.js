// Who is here, and what pressing a name offers.

/** @import { Overview, Person } from "./types.js" */
import { $, button, field, make, refill } from "../dom.js";
import { openLiveSheet, openSheet } from "../overlay.js";
import { showList } from "./keyed-list.js";
import { controlButton, host, nameForm } from "./orders.js";

/** So that `jose` finds José. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @param {Overview} overview */
export function showPeople({ people, free_absent_names }) {
	const count = (/** @type {Person["state"]} */ state) => people.filter((it) => it.state === state).length;
	const [stuck, offline] = [count("stuck"), count("offline")];
	const counts = [`${count("here") + stuck} here`, stuck && `${stuck} stuck`, offline && `${offline} offline`];
	refill($("head-count"), counts, () => [counts.filter(Boolean).join(" · ")]);

	const found = people.filter(({ name }) => plain(name).includes(plain(field("search").value)));
	const absent = found.filter(({ state }) => state === "absent");
	const present = found.filter(({ state }) => state !== "absent");
	showList($("present"), present, card, cardWords);
	showList($("absent"), absent, card, cardWords);
	$("no-one").hidden = found.length > 0;
	$("no-one").textContent = people.length ? "No name matches." : "No one has come yet. Put the board on the projector.";
	$("absent-heading").hidden = absent.length === 0;
	// It frees every absent name, and not just those that a search has left in sight.
	$("free-names").hidden = found.length < people.length;
	refill($("free-names"), free_absent_names, () => [controlButton(free_absent_names)]);
}

/** @param {Person} person */
const card = ({ id }) => button(null, () => showPerson(id));

/** @param {Person} person @param {HTMLElement} element */
function cardWords({ name, state, place, trouble, tags }, element) {
	element.className = state;
	return [
		make("span", "who", make("bdi", "", name), ...tags.flatMap((tag) => [" ", make("span", "tag", tag)])),
		trouble && make("small", "trouble", trouble),
		place && make("small", "faint", place),
	];
}

/** @param {number} id */
function showPerson(id) {
	const person = () => host.overview?.people.find((it) => it.id === id);
	const name = person()?.name ?? "";
	const rename = () => {
		openSheet(
			`Rename ${name}`,
			nameForm("The new name", "Rename", (to) => ({ rename: { name, to } })),
		);
		$("sheet-body").querySelector("input")?.focus();
	};
	openLiveSheet(
		name,
		() => (person()?.name === name ? person()?.controls : null),
		(controls) => [make("div", "choices", button("Rename", rename), ...controls.map((it) => controlButton(it)))],
	);
}
