// Answering the open question.

/** @import { Choice } from "../../../types.js" */
/** @import { PlayerApp } from "../../state.js" */
/** @import { Draft } from "../steps.js" */
import { button } from "../../../common/controls.js";
import { Refusal } from "../../../common/link.js";
import { changeTable } from "../../state.js";
import { skipAhead } from "../pacing.js";
import { openQuestion, sendAnswer } from "../steps.js";

/** @param {PlayerApp} app @param {Draft} changes */
export const changeDraft = (app, changes) => changeTable(app, { draft: { ...app.state.table?.draft, ...changes } });

/** @param {Choice} choice @param {string} [classes] */
export const choiceButton = ({ answer: word, label, keys }, classes) =>
	button(label, (app) => answer(app, `${word}`), { keys, class: ["answer", classes] });

/** The server reads the text, with the same parser as a terminal. @param {PlayerApp} app @param {string} text */
export async function answer(app, text) {
	const question = openQuestion(app.state);
	if (!question || app.state.table?.draft.isSent) return;
	changeDraft(app, { isSent: true });
	// Someone who has answered has seen enough.
	skipAhead(app);
	try {
		await sendAnswer(app, question, text);
	} catch (error) {
		if (!(error instanceof Refusal) || openQuestion(app.state)?.id !== question.id) throw error;
		changeDraft(app, { isSent: false, mistake: error.message });
	}
}
