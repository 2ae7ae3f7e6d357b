// Shows things one after another, each for as long as the server has said.

/** @import { PlayerApp } from "../state.js" */

/** @typedef {{show: () => void, ms: number}} Scene */

/** With this many moves waiting, others are playing faster than the show, and it is cut. */
const MOST_WAITING = 12;

/** Shows something after all that came before it. @param {PlayerApp} app @param {() => void} show @param {number} ms How long the next one waits. */
export function inTurn(app, show, ms = 0) {
	const scenes = [...app.state.scenes, { show, ms }];
	app.set({ scenes });
	// Nothing waits for the last scene of a move.
	if (document.hidden || scenes.filter((scene) => !scene.ms).length > MOST_WAITING) skipAhead(app);
	else advance(app);
}

/** @param {PlayerApp} app */
export function skipAhead(app) {
	const { scenes } = app.state;
	app.set({ scenes: [], held: null });
	for (const { show } of scenes) show();
}

/** @param {PlayerApp} app */
function advance(app) {
	while (!app.state.held && app.state.scenes.length) {
		const [scene, ...scenes] = app.state.scenes;
		app.set({ scenes, held: scene.ms ? scene : null });
		if (scene.ms) setTimeout(() => release(app, scene), scene.ms);
		scene.show();
	}
}

/** @param {PlayerApp} app @param {Scene} scene */
function release(app, scene) {
	if (app.state.held !== scene) return;
	app.set({ held: null });
	advance(app);
}
