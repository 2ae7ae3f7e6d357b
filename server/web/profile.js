import { alertSwitch } from "./alert.js";
import { button, make } from "./dom.js";
import { ignored, stopIgnoring } from "./log.js";
import { openSheet, sheet, toast } from "./overlay.js";
import { pinForm } from "./pin.js";
import { showHistory } from "./reports.js";
import { session } from "./session.js";
import { signOut } from "./sign-out.js";

export function showProfile() {
	const form = pinForm(make("button", "", "Set PIN"), () => {
		sheet.close();
		toast("Your PIN is set.");
	});
	const unhide = [...ignored].map(([id, name]) =>
		button(`Show ${name}’s chat again`, () => {
			stopIgnoring(id);
			showProfile();
		}),
	);
	const history = button("Your games", () => showHistory());
	openSheet(session.welcome?.you.name ?? "", history, alertSwitch(), ...unhide, form, button("Sign out", signOut));
}
