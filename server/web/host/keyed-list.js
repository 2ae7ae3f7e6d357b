/** @import { Child } from "../dom.js" */
import { refill } from "../dom.js";

/**
 * Keeps one element for each item of a list that changes every second, so that focus and presses
 * survive what happens to the others.
 * @template {{id: number}} T
 * @param {Element} list @param {T[]} items
 * @param {(item: T) => HTMLElement} create @param {(item: T, element: HTMLElement) => Child[]} render
 */
export function showList(list, items, create, render) {
	const children = /** @type {HTMLElement[]} */ ([...list.children]);
	const kept = new Map(children.map((element) => [element.dataset.id, element]));
	for (const [id, element] of kept) if (!items.some((item) => `${item.id}` === id)) element.remove();
	items.forEach((item, at) => {
		const element = kept.get(`${item.id}`) ?? create(item);
		element.dataset.id = `${item.id}`;
		refill(element, item, () => render(item, element));
		if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
	});
}
