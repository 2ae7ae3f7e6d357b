// The sheet behind the player's own name.

/** @import { State } from "../state.js" */
import { button } from "../../common/controls.js";
import { signOut } from "../leaving/sign-out.js";
import { showHistory } from "../lobby/history.js";
import { alertSwitches } from "../news/alert.js";
import { stopIgnoring } from "../news/log.js";
import { avatarPicker } from "./avatar-picker.js";
import { codeButton } from "./rejoin-code.js";

/** @param {State} state */
export const profile = (state) => ({
	title: state.entry.name,
	body: [
		state.welcome && avatarPicker(state, state.welcome.you.id),
		button("Your games", (app) => showHistory(app)),
		alertSwitches(state),
		[...state.ignored].map(([id, name]) => button(`Show ${name}’s chat again`, (app) => stopIgnoring(app, id))),
		codeButton(),
		button("Sign out", signOut),
	],
});
