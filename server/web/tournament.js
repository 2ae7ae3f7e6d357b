/** @import { Replied, Tournament } from "./types.js" */
import { $, button, make, refill } from "./dom.js";
import { tournamentGrid } from "./lists.js";
import { note } from "./log.js";
import { banner, openSheet, toast } from "./overlay.js";
import { ask, visit } from "./visit.js";

const TIE_BREAKS = "A win or a bye is a point. Ties go to the stronger opponents, and then to the margin.";

const news = make("p");

/** @param {string} text */
export function tellOfTournament(text) {
	note(text, "notice");
	// The panel has a button for what this would have the player type.
	const [heading, invites] = text.split(" To take part:");
	news.textContent = invites ? "" : text;
	if (!visit.view) return;
	const enter = () => signUp(true).then(() => banner(["You are in. You will be seated when it begins."]));
	if (invites) banner([`Tournament: ${heading}`], button("Sign up", enter, "primary"));
	else toast(text);
}

/** The lobby shows the leaders and the player's own place. */
export async function refreshTournament() {
	const answer = await ask("tournament");
	const { tournament } = answer.reply;
	$("tournament").hidden = !tournament;
	refill($("tournament"), [tournament, visit.welcome?.you], () => (tournament ? summary(tournament, answer) : []));
}

/** @param {Tournament} tournament @param {Replied} answer */
function summary({ phase, places }, { lines }) {
	const you = visit.welcome?.you.id;
	const isIn = places.some(({ player, doing }) => player.id === you && doing !== "withdrawn");
	const entry = isIn ? button("Withdraw", () => signUp(false)) : button("Sign up", () => signUp(true), "primary");
	const heading = make("div", "grow", make("h2", "", "Tournament"), make("p", "faint", lines[0]));
	const top = make("div", "row", heading, phase !== "finished" && entry);
	if (phase === "signing_up") return [top, make("p", "", `${isIn ? "You are in. " : ""}Signed up: ${places.length}`)];
	const shown = places.filter(({ player }, at) => at < (phase === "finished" ? 3 : 5) || player.id === you);
	return [top, news, tournamentGrid(shown, false, you), button("All places and tie-breaks", showTournament)];
}

/** @param {boolean} entering */
export async function signUp(entering) {
	await ask({ sign_up: entering });
	await refreshTournament();
}

export async function showTournament() {
	const { reply, lines } = await ask("tournament");
	if (!reply.tournament) return toast("No tournament is open.");
	const grid = tournamentGrid(reply.tournament.places, true, visit.welcome?.you.id);
	openSheet(lines[0], make("p", "faint", TIE_BREAKS), grid);
}
