// The whole of the host's page.

/** @import { Message } from "../common/link.js" */
/** @import { Overview } from "../types.js" */
/** @import { State } from "./state.js" */
import { paragraphs } from "../common/controls.js";
import { h } from "../common/dom.js";
import { outageBar, overlays } from "../common/overlay.js";
import { bulletinPanel } from "./bulletin.js";
import { claimsPanel } from "./claims.js";
import { classListPanel } from "./class-list.js";
import { greedyPanel } from "./greedy.js";
import { lockedScreen } from "./key.js";
import { ladderPanel } from "./ladder.js";
import { peoplePanel } from "./people.js";
import { resultsPanel } from "./results.js";
import { roomPanel, tablesPanel } from "./room.js";
import { placesPanel, tournamentPanel } from "./tournament.js";

/** @param {State} state */
export const page = (state) => [
	outageBar(state),
	state.locked !== null && lockedScreen(state.locked),
	// With the server gone, what it last said may no longer be so.
	state.outage ? outOfReach : state.welcome && state.overview && panels(state, state.welcome, state.overview),
	overlays(state),
];

const outOfReach = h(
	"section.sign-in.panel",
	h("h2", "The room is not running"),
	h("p", "This page cannot reach the server, so no one can play. Start it again, and open this page afresh."),
);

/** @param {State} state @param {Message<"host_welcome">} welcome @param {Overview} overview */
const panels = (state, { room, link, ssh, forms, greedy_rounds }, overview) =>
	h(
		"div#console",
		h(
			"header",
			h("img", { src: "/page/icon.svg", alt: "", width: 32, height: 32 }),
			h("h1", room),
			h("p.grow", "Students open ", h("b", link), ssh && [", or type ", h("b", ssh)]),
			h("a", { href: "/board", target: "_blank", rel: "noopener" }, "Open the projector’s board"),
		),
		h("div#warnings", { role: "alert" }, paragraphs(overview.warnings)),
		bulletinPanel(overview),
		h(
			"main",
			h(
				"div.column",
				claimsPanel(overview),
				peoplePanel(state, overview),
				classListPanel(overview),
				tablesPanel(overview),
				placesPanel(state, overview),
				ladderPanel(state, overview),
			),
			h(
				"div.column",
				greedyPanel(overview, greedy_rounds),
				tournamentPanel(state, overview, forms),
				roomPanel(overview),
				resultsPanel(state),
			),
		),
	);
