import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));

/** Only a failing test waits this long. */
export const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 60_000);

/** @param {"parlor" | "parlor-server"} name */
export const built = (name) => join(TARGET, "debug", name);

/** A program, with pipes for a terminal. */
export class Program {
	#child;
	#exited;
	#unread = "";
	#errors = "";
	#events = new EventEmitter();

	/** @param {string} path @param {string[]} options */
	constructor(path, options) {
		const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith("PARLOR_")));
		this.#child = spawn(path, options, { env });
		this.#exited = once(this.#child, "exit");
		this.#child.stderr.setEncoding("utf8").on("data", (text) => {
			this.#errors += text;
		});
		this.#child.stdout.setEncoding("utf8").on("data", (text) => {
			this.#unread += text;
			this.#events.emit("output");
		});
	}

	/** Reads on until `text` has been printed, and gives the rest of its line so far. @param {string} text */
	async sees(text) {
		const signal = AbortSignal.timeout(TIMEOUT_MS);
		while (!this.#unread.includes(text)) {
			await once(this.#events, "output", { signal }).catch(() => {
				throw new Error(`Never saw ${text} in:\n${this.#unread}\n${this.#errors}`);
			});
		}
		this.#unread = this.#unread.slice(this.#unread.indexOf(text) + text.length);
		return this.#unread.split("\n")[0];
	}

	/** Waits to be seated at a public table, and gives its code. */
	async tableCode() {
		return (await this.sees("Table ")).slice(0, 4);
	}

	/** @param {string[]} lines */
	types(...lines) {
		this.#child.stdin.write(`${lines.join("\n")}\n`);
	}

	async kill() {
		this.#child.kill("SIGKILL");
		await this.#exited;
	}
}
