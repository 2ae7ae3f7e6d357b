// A screen is described with `h`, and `draw` changes the document to match.
//
// An element that is still wanted is kept, so its focus, typing, scrolling and animation go on.
// Nothing here reads HTML. A string always becomes text, so a name or a chat line cannot be markup.

/** @import { Action } from "./app.js" */

/** @typedef {Tag | string | false | null | undefined | Child[]} Child */

/**
 * Any other property is an attribute, which is left out if it is false or null.
 * @typedef {object} Special
 * @property {string | number} [key] Tells an element from its siblings. With none, its id or its place does.
 * @property {string | (string | false | null | undefined)[]} [class]
 * @property {Record<string, string | number>} [style]
 * @property {string} [value] Set only when it changes, so it does not undo what has been typed.
 * @property {boolean} [checked] Likewise.
 * @property {Action<HTMLElement>} [mounted] Runs once the element is first in the document.
 * @property {Action<HTMLElement>} [drawn] Runs after every draw.
 */

/** @typedef {Special & {[handler: `on${string}`]: Action<any>} & Record<string, unknown>} Props */

/** @typedef {{run: <T>(action: Action<T>, detail: T) => unknown, afterwards: (() => unknown)[]}} Drawing */

export class Tag {
	/** @param {string} name @param {Props} props @param {Child[]} children */
	constructor(name, props, children) {
		this.name = name;
		this.props = props;
		this.children = children;
	}
}

/**
 * Describes an element, as in `h("p#status.faint", { role: "status" }, "Hello")`.
 * @param {string} selector @param {[Props, ...Child[]] | Child[]} rest
 */
export function h(selector, ...rest) {
	const [nameAndId, ...classes] = selector.split(".");
	const [name, id] = nameAndId.split("#");
	const props = /** @type {Props} */ (rest[0]?.constructor === Object ? rest.shift() : {});
	const allClasses = [classes, props.class].flat().filter(Boolean).join(" ");
	return new Tag(name, { id, ...props, class: allClasses || undefined }, /** @type {Child[]} */ (rest));
}

/** What each node was last drawn from. @type {WeakMap<Node, {key: string, props: Props}>} */
const DRAWN_FROM = new WeakMap();

/** Makes `parent` hold `children`. @param {Element} parent @param {Child} children @param {Drawing} drawing */
export function draw(parent, children, drawing) {
	const wanted = byKey(children, "", new Map());
	/** @type {Map<string, ChildNode>} */
	const kept = new Map();
	for (const node of [...parent.childNodes]) {
		const key = DRAWN_FROM.get(node)?.key ?? "";
		if (wanted.has(key)) kept.set(key, node);
		else node.remove();
	}
	let next = parent.firstChild;
	for (const [key, child] of wanted) {
		const node = kept.get(key) ?? create(child);
		if (node === next) next = node.nextSibling;
		else parent.insertBefore(node, next);
		// A description that is a constant, such as a die's pips, is drawn only once.
		if (child instanceof Tag && DRAWN_FROM.get(node)?.props === child.props) continue;
		if (child instanceof Tag) update(/** @type {HTMLElement} */ (node), child, drawing);
		else if (node.nodeValue !== child) node.nodeValue = child;
		DRAWN_FROM.set(node, { key, props: child instanceof Tag ? child.props : {} });
	}
}

/**
 * A child that is left out keeps its place, and a list counts as one, so neither moves its siblings.
 * @param {Child} child @param {string} place @param {Map<string, Tag | string>} found
 */
function byKey(child, place, found) {
	if (Array.isArray(child)) {
		for (const [at, each] of child.entries()) byKey(each, `${place}.${at}`, found);
	} else if (child) {
		const key = child instanceof Tag ? `${child.name} ${child.props.key ?? child.props.id ?? place}` : place;
		found.set(found.has(key) ? key + place : key, child);
	}
	return found;
}

/** @param {Tag | string} child @returns {ChildNode} */
function create(child) {
	if (!(child instanceof Tag)) return document.createTextNode(child);
	const isSvg = ["svg", "polyline", "path"].includes(child.name);
	return isSvg
		? document.createElementNS("http://www.w3.org/2000/svg", child.name)
		: document.createElement(child.name);
}

/** @param {HTMLElement} element @param {Tag} tag @param {Drawing} drawing */
function update(element, { props, children }, drawing) {
	const before = DRAWN_FROM.get(element)?.props;
	for (const hook of [!before && props.mounted, props.drawn]) {
		if (hook) drawing.afterwards.push(() => drawing.run(hook, element));
	}
	// The children come first, since a list's value must be one of its options.
	draw(element, children, drawing);
	for (const name of Object.keys({ ...before, ...props })) {
		if (props[name] !== before?.[name]) setProperty(element, name, props, drawing);
	}
}

/** @param {HTMLElement} element @param {string} name @param {Props} props @param {Drawing} drawing */
function setProperty(element, name, props, { run }) {
	const value = props[name];
	if (["key", "mounted", "drawn"].includes(name)) return;
	if (name === "style") {
		for (const [property, setting] of Object.entries(props.style ?? {}))
			element.style.setProperty(property, `${setting}`);
	} else if (name.startsWith("on")) {
		const handle = (/** @type {Event} */ event) => {
			if (name === "onsubmit") event.preventDefault();
			run(/** @type {Action<Event>} */ (value), event);
		};
		Object.assign(element, { [name]: value ? handle : null });
	} else if (name === "value" || name === "checked") {
		// Setting what is there already would move the caret.
		if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
	} else if (value === false || value === null || value === undefined) element.removeAttribute(name);
	else element.setAttribute(name, value === true ? "" : `${value}`);
}
