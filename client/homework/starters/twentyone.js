// A TwentyOne bot. Change decide, and try it with: parlor arena --game twentyone cards.js

// Give "y" for another card, or "n" to stand.
// total is the sum of your cards so far, from 1 to 20.
function decide(total) {
	if (total >= 12) {
		return "n";
	}
	return "y";
}

// Leave the rest as it is. It asks decide about each line of input.
const lines = require("node:fs").readFileSync(0, "utf8").split("\n");
for (const line of lines.filter(Boolean)) {
	const [total] = line.split(" ").map(Number);
	console.log(decide(total));
}
