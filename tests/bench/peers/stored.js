// What a Node.js server needs in order to encrypt, and to lose no move.

import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

/**
 * @param {string} folder
 * @returns {import("node:https").Server}
 */
export function createSecureServer(folder) {
  const key = createPrivateKey({
    key: readFileSync(join(folder, "key.der")),
    format: "der",
    type: "pkcs8",
  });
  const cert = new X509Certificate(readFileSync(join(folder, "certificate.der"))).toString();
  return createServer({ key: key.export({ format: "pem", type: "pkcs8" }), cert });
}

/** All the moves that arrive in one turn of the event loop share a synced commit, with no other thread to wake. */
export class MoveLog {
  /** @type {(() => void)[]} */
  #waiting = [];
  #begin;
  #insert;
  #commit;

  /** @param {string} folder */
  constructor(folder) {
    const sql = new DatabaseSync(join(folder, "moves.db"));
    sql.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 4096;
      CREATE TABLE moves (room TEXT, holds INTEGER, mover INTEGER, total INTEGER, first INTEGER, second INTEGER)`);
    this.#begin = sql.prepare("BEGIN");
    this.#insert = sql.prepare("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)");
    this.#commit = sql.prepare("COMMIT");
  }

  /**
   * @param {string} room
   * @param {number} holds
   * @param {import("./pig.js").Pig} game As the move has left it.
   * @param {() => void} onSaved
   * @returns {void}
   */
  save(room, holds, { mover, total, scores }, onSaved) {
    if (this.#waiting.push(onSaved) === 1) {
      this.#begin.run();
      setImmediate(() => this.#flush());
    }
    this.#insert.run(room, holds, mover, total, scores[0], scores[1]);
  }

  /** @returns {void} */
  #flush() {
    this.#commit.run();
    for (const onSaved of this.#waiting.splice(0)) {
      onSaved();
    }
  }
}
