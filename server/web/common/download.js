/** @param {string} name @param {string} text The whole of a CSV file. */
export function downloadCsv(name, text) {
	const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
	Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
