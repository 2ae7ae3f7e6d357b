// Those who ask for their names back.

/** @import { Claim, Overview } from "../types.js" */
import { h } from "../common/dom.js";
import { controlButton } from "./orders.js";

/** @param {Overview} overview */
export const claimsPanel = ({ claims, let_all_in }) =>
	claims.length > 0 &&
	h(
		"section#claims.panel",
		{ "aria-label": "Asking to come back" },
		h(
			"div.row",
			h("h2", { role: "status" }, `Asking to come back: ${claims.length}`),
			controlButton(let_all_in, "primary"),
		),
		h("ul.list", claims.map(claim)),
	);

/** @param {Claim} claim */
const claim = ({ number, name, obstacle, controls }) =>
	h(
		"li",
		{ key: number, class: [obstacle && "held"] },
		h("p.grow", h("b", h("bdi", name)), h("span.faint", ` #${number}`), obstacle && h("small", obstacle)),
		controls.map((control) => controlButton(control)),
	);
