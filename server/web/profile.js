import { alertSwitch } from "./alert.js";
import { button, input, make, onSubmit } from "./dom.js";
import { leave } from "./leaving.js";
import { ignored, stopIgnoring } from "./log.js";
import { openSheet, sheet, toast } from "./overlay.js";
import { showHistory } from "./reports.js";
import { request, session } from "./session.js";
import { signOut } from "./sign-in.js";
import { closeTable } from "./table.js";

export function showProfile() {
	const pin = input("pin", { type: "password", autocomplete: "new-password" });
	const advice = "With a PIN, your name is yours on any device. This page is not encrypted, so use no real password.";
	const form = make(
		"form",
		"",
		make("label", "", "PIN", pin),
		make("p", "faint", advice),
		make("button", "", "Set PIN"),
	);
	onSubmit(form, async () => {
		await request({ set_pin: pin.value });
		sheet.close();
		toast("Your PIN is set.");
	});
	const unhide = [...ignored].map(([id, name]) =>
		button(`Show ${name}’s chat again`, () => {
			stopIgnoring(id);
			showProfile();
		}),
	);
	const change = () => leave({ question: "Play as someone else?", confirm: "Leave the table", next: changePlayer });
	const history = button("Your games", () => showHistory());
	openSheet(
		session.welcome?.you.name ?? "",
		history,
		alertSwitch(),
		...unhide,
		form,
		button("Play as someone else", change),
	);
}

function changePlayer() {
	session.pacer.skip();
	sheet.close();
	signOut();
	closeTable();
}
