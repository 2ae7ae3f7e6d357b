/** @param {string} name With its ending. @param {BlobPart} contents @param {string} type */
function download(name, contents, type) {
	const href = URL.createObjectURL(new Blob([contents], { type }));
	Object.assign(document.createElement("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {string} text The whole of a CSV file. */
export const downloadCsv = (name, text) => download(`${name}.csv`, text, "text/csv");

/** @param {string} name @param {string} hex The whole of a workbook. */
export function downloadWorkbook(name, hex) {
	const bytes = Uint8Array.from(hex.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
	download(`${name}.xlsx`, bytes, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");
}
