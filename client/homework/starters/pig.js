// A Pig bot. Change decide, and try it with: parlor arena my_bot.js

// Give "r" to roll again, or "h" to hold.
// mine and theirs are the scores, turn is this turn's total, and target wins.
function decide(mine, theirs, turn, target) {
	if (turn >= 10) {
		return "h";
	}
	return "r";
}

// Leave the rest as it is. It asks decide about each line of input.
const lines = require("node:fs").readFileSync(0, "utf8").split("\n");
for (const line of lines.filter(Boolean)) {
	const [mine, theirs, turn, target] = line.split(" ").map(Number);
	console.log(decide(mine, theirs, turn, target));
}
