/** All the text in sight that is under 12 px, or has a contrast of under 4.5 to 1, in words. It runs in the page. */
export function legibilityFaults() {
	const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
	/** How bright these colours are when painted one over another, as WCAG reckons it. @param {string[]} layers */
	const luminance = (layers) => {
		for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
		const linear = (/** @type {number} */ it) => (it <= 10 ? it / 255 / 12.92 : ((it / 255 + 0.055) / 1.055) ** 2.4);
		const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, linear);
		return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
	};
	/** The layers behind an element, once for each colour of a gradient. @param {Element | null} element @returns {string[][]} */
	const backdrops = (element) => {
		if (!element) return [[]];
		const { backgroundColor, backgroundImage } = getComputedStyle(element);
		const colours = backgroundImage.match(/(rgba?|color)\(.*?\)/g) ?? [backgroundColor];
		return backdrops(element.parentElement).flatMap((layers) => colours.map((colour) => [...layers, colour]));
	};
	const faults = [];
	for (const element of document.querySelectorAll("body *")) {
		const own = Array.from(element.childNodes, (node) => (node instanceof Text ? node.data.trim() : "")).join("");
		const text = own || element.getAttribute("placeholder");
		if (!text || !element.checkVisibility() || element.closest(".unseen")) continue;
		const { fontSize, color } = getComputedStyle(element, own ? null : "::placeholder");
		if (Number.parseFloat(fontSize) < 12) faults.push(`${text} is ${fontSize}`);
		for (const layers of backdrops(element)) {
			const [dark, light] = [luminance(layers), luminance([...layers, color])].sort((a, b) => a - b);
			const contrast = (light + 0.05) / (dark + 0.05);
			if (contrast < 4.5) faults.push(`${text} has a contrast of ${contrast.toFixed(2)}`);
		}
	}
	return faults;
}
