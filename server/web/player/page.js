// The whole of the player's page, and which screen it shows.

import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { openSheet, outageBar, overlays } from "../common/overlay.js";
/** @import { PlayerApp, State } from "./state.js" */
import { named } from "../common/pictures/avatar.js";
import { door } from "./arriving/door.js";
import { profile } from "./arriving/profile.js";
import { greedyScreen } from "./greedy/screen.js";
import { lobby } from "./lobby/lobby.js";
import { showStandings } from "./lobby/standings.js";
import { soundButton } from "./news/alert.js";
import { banners } from "./news/banners.js";
import { pauseBar } from "./news/bulletin.js";
import { chatForm } from "./news/chat.js";
import { log } from "./news/log.js";
import { turn, turnBar, turnInWords } from "./table/dock/turn.js";
import { table } from "./table/table.js";
import { entryBar } from "./tournament/entry.js";
import { showTournament } from "./tournament/results.js";

/** @param {State} state */
export const page = (state) => [
	header(state),
	outageBar(state),
	pauseBar(state),
	state.welcome ? inside(state) : door(state),
	overlays(state, [entryBar(state, "sheet-entry"), turnBar(state, "sheet-turn")]),
	!state.isDockInSight && turnBar(state, "page-turn"),
	h("p#turn.unseen", { "aria-live": "polite" }, turnInWords(state)),
	h("p#entry-news.unseen", { "aria-live": "polite" }, state.tournament?.news),
];

/** Its places are still what the player wants once it is over. @param {State} state */
const isInATournament = ({ tournament }) => tournament?.wasSeenInPlay;

/** @param {State} state */
const header = (state) =>
	h(
		"header",
		h("img", { loading: "lazy", src: "/page/icon.svg", alt: "", width: 28, height: 28 }),
		h("h1#room", state.welcome?.room ?? "Parlor"),
		state.welcome &&
			h(
				"nav",
				soundButton(state),
				button("Standings", (app) => (isInATournament(state) ? showTournament(app, null) : showStandings(app)), {
					id: "standings",
				}),
				button(named(state, state.welcome.you), (app) => openSheet(app, profile), {
					id: "me",
					"aria-haspopup": "dialog",
				}),
			),
	);

/** @param {State} state */
const inside = (state) =>
	h(
		"main#inside",
		h(
			"div#stage",
			entryBar(state, "entry"),
			banners(state),
			state.table ? table(state, state.table) : (greedyScreen(state) ?? lobby(state)),
		),
		h("aside.panel", { "aria-label": "Story and chat" }, log(state), chatForm()),
	);

/** @param {PlayerApp} app */
export function updateTitle({ state }) {
	const title = `${turn(state) ? "● Your turn · " : ""}${state.welcome?.room ?? "Parlor"}`;
	if (document.title !== title) document.title = title;
}
