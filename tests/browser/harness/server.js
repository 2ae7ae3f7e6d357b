import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "./engine.js";
import { built, Program } from "./program.js";
import { HOST, SocksProxy } from "./proxy.js";
import { User } from "./user.js";

/** @import { Browser, Device } from "./engine.js" */

/** An outage may catch a picture on its way. A file that is missing or refused is reported in other words. */
const CUT_OFF = /^Failed to load resource: net::ERR_\w+ \(\S+\.svg\)$/;

/** Flags with which a busy computer costs no one a tournament game, while a test looks at it. */
export const PATIENT = ["--turn-seconds", "600"];

/** A real server on loopback, with the terminals and the browsers that play in it. */
export class TestServer {
	#scratch = mkdtempSync(join(tmpdir(), "parlor-"));
	/** @type {Program[]} */
	#programs = [];
	/** @type {string[]} */
	#errors = [];
	/** @type {Set<RegExp>} */
	#expected = new Set();
	/** @type {Browser | undefined} */
	#browser;
	#options;
	proxy = new SocksProxy(() => Number(this.port));
	port = "0";
	hostFile = "";
	/** Whose computer the next launch is on. */
	owner = "host";

	/** @param {string[]} options */
	constructor(options) {
		this.#options = options;
	}

	/**
	 * When the test ends, so does the server. The test fails if any page logged an error that it did not cause.
	 * @param {{after: (hook: () => Promise<void>) => void}} test @param {string[]} options
	 */
	static async start(test, ...options) {
		const server = new TestServer(options);
		test.after(() => server.#close());
		await server.launch();
		server.#browser = await launch(await server.proxy.listen(), server.#errors);
		return server;
	}

	get link() {
		return `http://${HOST}:${this.port}`;
	}

	async launch() {
		const place = ["--bind", `127.0.0.1:${this.port}`, "--data", join(this.#scratch, this.owner)];
		const program = this.#options.includes("host") ? "parlor" : "parlor-server";
		this.#programs.unshift(new Program(built(program), [...place, ...this.#options]));
		this.port = await this.#programs[0].sees("Listening on 127.0.0.1:");
		this.hostFile = join(this.#scratch, this.owner, "server", `host-${this.port}.html`);
	}

	/** The next class comes to the same address. @param {string[]} options */
	async restart(...options) {
		await this.kill();
		this.#options = options;
		await this.launch();
	}

	/** Opens the file that the server names, as its host would. @param {Device} device */
	async openHostPage(device) {
		const user = await this.newUser(device);
		await user.visits(pathToFileURL(this.hostFile).href);
		await user.sees("Students open");
		return user;
	}

	/** Runs `parlor` on the host's computer, with no server named. @param {string[]} command */
	runOnHost(...command) {
		return execFileSync(built("parlor"), ["--data", join(this.#scratch, "host"), ...command], { cwd: this.#scratch });
	}

	/** Makes it so that all that has been stored in a class happened a day earlier. */
	goesBackADay() {
		const changes = `UPDATE results SET at = at - 86400; UPDATE visits SET at = at - 86400;
			UPDATE tournaments SET setup = json_set(setup, '$.opened_at', (setup ->> 'opened_at') - 86400)`;
		const script = `import pathlib, sqlite3, sys
for file in pathlib.Path().glob("host/classes/*/parlor.db"): sqlite3.connect(file).executescript(sys.argv[1])`;
		execFileSync(process.env.PYTHON ?? "python3", ["-c", script, changes], { cwd: this.#scratch });
	}

	/** @param {string} name */
	readFile(name) {
		return readFileSync(join(this.#scratch, name), "utf8");
	}

	async kill() {
		this.expectsError(CUT_OFF);
		await this.#programs.shift()?.kill();
	}

	/** Drops every browser's connections, as bad Wi-Fi does. */
	cutsLinks() {
		this.expectsError(CUT_OFF);
		this.proxy.cut();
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

	/** On a device of their own. @param {Device} device */
	async newUser(device) {
		return new User((await this.#browser?.newDevice(device)) ?? assert.fail());
	}

	/** @param {Device} device */
	async openPage(device, path = "/") {
		const user = await this.newUser(device);
		await user.visits(this.link + path);
		return user;
	}

	/** @param {string} name @param {Device} device */
	async player(name, device, path = "/") {
		const user = await this.openPage(device, path);
		await user.enters(name);
		await user.sees("Standings", "nav");
		return user;
	}

	/** @param {RegExp} error One that the test has caused on purpose. */
	expectsError(error) {
		this.#expected.add(error);
	}

	async #close() {
		await this.#browser?.close();
		this.proxy.close();
		await Promise.all(this.#programs.map((program) => program.kill()));
		rmSync(this.#scratch, { recursive: true });
		const unexpected = this.#errors.filter((error) => ![...this.#expected].some((it) => it.test(error)));
		assert.deepEqual(unexpected, []);
	}
}
