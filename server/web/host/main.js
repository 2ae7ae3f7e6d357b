// Starts the host's page.

/** @import { Message } from "../common/link.js" */
/** @import { HostEntry } from "../types.js" */
/** @import { HostApp } from "./state.js" */
import { App } from "../common/app.js";
import { Link } from "../common/link.js";
import { PressGuard } from "../common/press-guard.js";
import { takePresses } from "../common/remote.js";
import { load } from "../common/storage.js";
import { lock, unlock } from "./key.js";
import { page } from "./page.js";
import { refreshResults } from "./results.js";
import { EMPTY_STATE } from "./state.js";

/** @param {HostApp} app @param {Message<"host_welcome" | "overview" | "refused">} message */
function receive(app, message) {
	if (message.type === "refused") return lock(app, "The room has been started afresh, so open this page again.");
	if (message.type === "host_welcome") {
		document.title = `${message.room} · Parlor host`;
		return app.set({ welcome: message, locked: null });
	}
	app.set({ overview: message, avatars: new Map(message.avatars) });
	if (message.greedy) offerToTakePresses();
	return refreshResults(app, message);
}

/** @type {HostApp} */
const app = new App(EMPTY_STATE, page, new Link("host"));
app.link.greeting = () => /** @satisfies {HostEntry} */ ({ key: app.state.key });
app.link.onmessage = (message) => receive(app, message);
new PressGuard();
const offerToTakePresses = takePresses((greedy) => app.run(() => app.request({ order: { greedy } })));

const key = document.documentElement.dataset.key || load("sessionStorage", "host-key");
delete document.documentElement.dataset.key;
// So that a reload does not ask to send the form again.
history.replaceState(null, "", "/host");
if (key) unlock(app, key);
else lock(app, "");
