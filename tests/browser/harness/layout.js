/**
 * All that is cut off or overlaps within `selector`, in words. It runs in the page.
 * @param {string} selector
 */
export function layoutFaults(selector) {
	const root = /** @type {HTMLElement} */ (document.querySelector(selector));
	/** @type {{name: string, owner: Element, box: DOMRect}[]} */
	const pieces = [];
	const solids = ".card, .die, .qr, .tag, .total, button, input, select";
	for (const owner of root.querySelectorAll(solids)) {
		pieces.push({
			name: `<${owner.className || owner.id}> ${owner.textContent}`,
			owner,
			box: owner.getBoundingClientRect(),
		});
	}
	const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
	for (let text = texts.nextNode(); text; text = texts.nextNode()) {
		const [range, owner] = [document.createRange(), /** @type {Element} */ (text.parentElement)];
		range.selectNode(text);
		for (const box of range.getClientRects()) pieces.push({ name: `${text.textContent}`, owner, box });
	}
	const shown = pieces.filter(
		({ owner, box }) => box.width && owner.checkVisibility() && !owner.closest(".unseen, #log, .art, option"),
	);
	/** A line's box is taller than its letters, so lines that are set close together share a little. */
	const SLACK = 5;
	/** @type {(a: DOMRect, b: DOMRect) => boolean} */
	const overlap = (a, b) =>
		Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
		Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
	const faults = [];
	for (const [at, { name, owner, box }] of shown.entries()) {
		for (let frame = /** @type {Element | null} */ (owner); frame; frame = frame.parentElement) {
			if (frame.matches(".chart-x, .bar")) continue;
			const { left, right } = frame.getBoundingClientRect();
			if (box.left < left - 2 || box.right > right + 2)
				faults.push(`${name} spills out of ${frame.tagName} ${frame.className}`);
		}
		for (const other of shown.slice(at + 1)) {
			const areKin = owner === other.owner || (owner.matches(solids) && owner.contains(other.owner));
			if (!areKin && overlap(box, other.box)) faults.push(`${name} overlaps ${other.name}`);
		}
	}
	return faults;
}
