// Starts the player's page, and hands each message to the screen that it is for.

/** @import { Message } from "../common/link.js" */
/** @import { ToBrowser } from "../types.js" */
/** @import { PlayerApp } from "./state.js" */
import { App } from "../common/app.js";
import { Link } from "../common/link.js";
import { PressGuard } from "../common/press-guard.js";
import { wakeSpeaker } from "../common/sound.js";
import { offerTheCode } from "./arriving/rejoin-code.js";
import { greeting, resume, signedIn, startSignIn, turnedAway } from "./arriving/sign-in.js";
import { noteLeaving } from "./arriving/tokens.js";
import { comeBackToGreedy, followGreedy, joinFromTheLobby } from "./greedy/play.js";
import { pressKey } from "./keys.js";
import { linkedTable, onBack, updateHistory } from "./leaving/back.js";
import { departed, showParting } from "./leaving/ending.js";
import { followOtherTabs } from "./leaving/sign-out.js";
import { REFRESH_MS, refreshLobby, refreshOnEntering } from "./lobby/lobby.js";
import { invite } from "./news/invitations.js";
import { followTheLog, note, savedIgnored, saveIgnored } from "./news/log.js";
import { showNotice } from "./news/notices.js";
import { page, updateTitle } from "./page.js";
import { emptyState } from "./state.js";
import { sitOrWatch } from "./table/offers.js";
import { inTurn, skipAhead } from "./table/pacing.js";
import { closeTable, endAbsence, receivePatch } from "./table/steps.js";
import { scrollToTheTable } from "./table/table.js";
import { followTournament } from "./tournament/tournament.js";
import { watchAGame } from "./tournament/watch.js";

/** @param {PlayerApp} app @param {ToBrowser} message */
function receive(app, message) {
	const received = Date.now();
	switch (message.type) {
		case "welcome":
			return welcome(app, message);
		case "patch":
			return receivePatch(app, message);
		case "notice":
			return showNotice(app, message);
		case "tournament":
			// It waits its turn, or it would give away a roll that is still in the air.
			return inTurn(app, () => followTournament(app, message.view, received));
		case "greedy":
			return followGreedy(app, message);
		case "departed":
			return departed(app, message);
		case "refused":
		case "goodbye":
			return turnedAway(app, message);
	}
}

/** This also follows a dropped link, and then there may be a table on the screen. @param {PlayerApp} app @param {Message<"welcome">} message */
async function welcome(app, message) {
	skipAhead(app);
	const { you, room, seat, missed } = message;
	const { linked, table } = app.state;
	if (!app.state.welcome) {
		app.set({ ignored: savedIgnored(you) });
		note(app, `Welcome to ${room}, ${you.name}.`);
	}
	// The server is about to say which of these still stand.
	app.set({ pause: null, announcement: "", isMuted: false, isSilenced: false, greedy: null });
	signedIn(app, message);
	if (seat) {
		if (linked && linked.code !== seat && !linked.isWatching)
			invite(app, linked.code, `Your link is to table ${linked.code}.`, `Go to ${linked.code}`);
		return app.set({ linked: linked ?? { code: seat, isWatching: false } });
	}
	const watched = linked?.isWatching ? linked.code : table && !table.played && table.view.code;
	if (!watched) closeTable(app);
	if (missed) showParting(app, missed, true);
	try {
		if (watched) await app.request({ watch: watched });
		else if (linked && linked.code !== missed?.table) await sitOrWatch(app, linked.code);
	} catch (error) {
		closeTable(app);
		throw error;
	} finally {
		app.set({ linked: null });
	}
}

const reactions = [
	updateHistory,
	updateTitle,
	refreshOnEntering,
	scrollToTheTable,
	followTheLog,
	saveIgnored,
	offerTheCode,
	joinFromTheLobby,
	watchAGame,
];
/** @type {PlayerApp} */
const app = new App({ ...emptyState(), linked: linkedTable() }, page, new Link("play"), reactions);
app.link.greeting = () => greeting(app.state);
app.link.onmessage = (message) => app.run(receive, message);
new PressGuard();
addEventListener("click", () => wakeSpeaker(app));
for (const sign of ["pointerdown", "keydown"]) {
	addEventListener(sign, () => endAbsence(app));
	addEventListener(sign, () => comeBackToGreedy(app));
}
addEventListener("keydown", (key) => pressKey(app, key));
addEventListener("popstate", () => app.run(onBack));
addEventListener("pagehide", () => app.state.welcome && noteLeaving());
addEventListener("pageshow", ({ persisted }) => persisted && resume(app));
addEventListener("storage", (change) => followOtherTabs(app, change));
setInterval(() => refreshLobby(app), REFRESH_MS);
// The history's entries are not pages, so going back to one has no place to scroll to.
history.scrollRestoration = "manual";
startSignIn(app);
