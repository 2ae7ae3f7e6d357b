import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { built, Program, TIMEOUT_MS } from "./program.js";
import { BrowserUser } from "./user.js";

/** @import { Browser, BrowserContextOptions } from "playwright-core" */

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** A real server on loopback, with the terminals and the Chromium that play in it. */
export class TestServer {
	#scratch = mkdtempSync(join(tmpdir(), "parlor-"));
	/** @type {Program[]} */
	#programs = [];
	/** @type {string[]} */
	#errors = [];
	#expected = /^$/;
	#browser;
	#options;
	port = "0";
	hostFile = "";

	/** @param {Browser} browser @param {string[]} options */
	constructor(browser, options) {
		this.#browser = browser;
		this.#options = options;
	}

	/**
	 * When the test ends, so does the server. The test fails if any page logged an error.
	 * @param {{after: (hook: () => Promise<void>) => void}} test @param {string[]} options
	 */
	static async start(test, ...options) {
		const server = new TestServer(await launchChromium(), options);
		test.after(() => server.#close());
		await server.launch();
		return server;
	}

	/** By a name, since a browser grants loopback addresses powers that a classroom's do not have. */
	get link() {
		return `http://parlor.local:${this.port}`;
	}

	async launch() {
		const place = ["--bind", `127.0.0.1:${this.port}`, "--data", join(this.#scratch, "host")];
		const program = this.#options.includes("host") ? "parlor" : "parlor-server";
		this.#programs.unshift(new Program(built(program), [...place, ...this.#options]));
		this.port = await this.#programs[0].sees("Listening on 127.0.0.1:");
		this.hostFile = join(this.#scratch, "host", "server", `host-${this.port}.html`);
	}

	/** The next class comes to the same address. @param {string[]} options */
	async restart(...options) {
		await this.kill();
		this.#options = options;
		await this.launch();
	}

	/** Opens the file that the server names, as its host would. @param {BrowserContextOptions} device */
	async openHostPage(device) {
		const user = await this.openPage(device, "/board");
		await user.page.goto(pathToFileURL(this.hostFile).href);
		await user.page.locator("#console").waitFor();
		return user;
	}

	/** Runs `parlor` on the host's computer, with no server named. @param {string[]} command */
	runOnHost(...command) {
		return execFileSync(built("parlor"), ["--data", join(this.#scratch, "host"), ...command], { cwd: this.#scratch });
	}

	/** @param {string} name */
	readFile(name) {
		return readFileSync(join(this.#scratch, name), "utf8");
	}

	async kill() {
		await this.#programs.shift()?.kill();
	}

	/** @param {string} name @param {string[]} command */
	terminal(name, ...command) {
		const data = join(this.#scratch, command.includes("--admin") ? "host" : name.replace(/\W/g, "_"));
		const options = ["--server", `127.0.0.1:${this.port}`, "--data", data, "--name", name];
		const terminal = new Program(built("parlor"), [...options, ...command]);
		this.#programs.push(terminal);
		return terminal;
	}

	/** OpenSSH with no key and no terminal. The options must have had `host`. @param {string} user @param {string[]} command */
	ssh(user, ...command) {
		const known = `UserKnownHostsFile=${join(this.#scratch, "known_hosts")}`;
		const settings = [known, "StrictHostKeyChecking=accept-new", "PubkeyAuthentication=no", "LogLevel=ERROR"];
		const options = ["-F", "none", ...settings.flatMap((it) => ["-o", it]), "-p", this.port];
		const guest = new Program("ssh", [...options, `${user}@127.0.0.1`, ...command]);
		this.#programs.push(guest);
		return guest;
	}

	/** A new device, at `path`. @param {BrowserContextOptions} device */
	async openPage(device, path = "/") {
		const context = await this.#browser.newContext(device);
		context.setDefaultTimeout(TIMEOUT_MS);
		context.on("weberror", (error) => this.#errors.push(`${error.error().stack}`));
		context.on("console", (line) => {
			const isOutage = line.text().startsWith("WebSocket connection to");
			if (line.type() === "error" && !isOutage) this.#errors.push(line.text());
		});
		context.on("request", (request) => {
			const { protocol, port } = new URL(request.url());
			if (protocol !== "file:" && port !== this.port) this.#errors.push(`It loads ${request.url()}`);
		});
		const page = await context.newPage();
		await page.goto(this.link + path);
		return new BrowserUser(page);
	}

	/** @param {string} name @param {BrowserContextOptions} device */
	async player(name, device, path = "/") {
		const user = await this.openPage(device, path);
		await user.enters(name);
		await user.page.locator("#inside").waitFor();
		return user;
	}

	/** @param {RegExp} error One that the test has caused on purpose. */
	expectsError(error) {
		this.#expected = error;
	}

	async #close() {
		await this.#browser.close();
		await Promise.all(this.#programs.map((program) => program.kill()));
		rmSync(this.#scratch, { recursive: true });
		assert.deepEqual(
			this.#errors.filter((error) => !this.#expected.test(error)),
			[],
		);
	}
}

function launchChromium() {
	const folders = (process.env.PATH ?? "").split(delimiter);
	const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
		folders.map((it) => join(it, name)),
	);
	const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
	assert(executablePath, "Install Chromium, or set CHROMIUM to its path.");
	const names = "--host-resolver-rules=MAP parlor.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
	return chromium.launch({ executablePath, args: [names, "--no-proxy-server", "--disable-quic"] });
}
