import { input, make, onSubmit } from "./dom.js";
import { request } from "./session.js";

const ADVICE = "With a PIN, your name is yours on any device. This page is not encrypted, so use no real password.";

/** @param {HTMLElement} submit @param {() => unknown} next What follows once the PIN is set. */
export function pinForm(submit, next) {
	const pin = input("pin", { type: "password", autocomplete: "new-password" });
	const form = make("form", "", make("label", "", "PIN", pin), make("p", "faint", ADVICE), submit);
	onSubmit(form, async () => {
		await request({ set_pin: pin.value });
		await next();
	});
	return form;
}
