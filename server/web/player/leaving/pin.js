/** @import { Child } from "../../common/dom.js" */
/** @import { PlayerApp } from "../state.js" */
import { boxOf } from "../../common/controls.js";
import { h } from "../../common/dom.js";

const ADVICE = "With a PIN, your name is yours on any device. This page is not encrypted, so use no real password.";

/** @param {Child} submit @param {(app: PlayerApp) => unknown} next What follows once the PIN is set. */
export function pinForm(submit, next) {
	/** @param {PlayerApp} app @param {Event} submission */
	const onsubmit = async (app, submission) => {
		await app.request({ set_pin: boxOf(submission, "pin").value });
		await next(app);
	};
	const box = h("input", { name: "pin", type: "password", autocomplete: "new-password" });
	return h("form", { onsubmit }, h("label", "PIN", box), h("p.faint", ADVICE), submit);
}
