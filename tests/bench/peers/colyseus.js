// Pig on Colyseus at its cheapest: raw bytes both ways, with no schema, pings or timers.
//
// Given a folder with a key and a certificate, it speaks TLS, and saves each move there before announcing it.

import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { hold, newGame, roll } from "./pig.js";

const MOVE = 0;
const UPDATE = 1;
const AN_HOUR = 3_600_000;

const [folder] = process.argv.slice(2);
// The bare server does not pay for loading these.
const stored = folder ? await import("./stored.js") : undefined;
const log = stored && new stored.MoveLog(folder);

class PigRoom extends Room {
  maxClients = 2;
  // There is no state to patch, but a room with no patch rate ticks 60 times a second.
  patchRate = AN_HOUR;
  game = newGame();

  /** @returns {void} */
  onCreate() {
    this.onMessageBytes(MOVE, (client, /** @type {Uint8Array} */ [holds]) => {
      if (client === this.clients[this.game.mover]) {
        (holds ? hold : roll)(this.game);
        if (log) {
          log.save(this.roomId, holds, this.game, () => this.announce());
        } else {
          this.announce();
        }
      }
    });
  }

  /** @returns {void} */
  onJoin() {
    if (this.clients.length === this.maxClients) {
      this.announce();
    }
  }

  /** @returns {void} */
  announce() {
    const { mover, total, scores } = this.game;
    this.broadcastBytes(UPDATE, Uint8Array.of(mover, total, scores[0], scores[1]), {});
  }
}

const http = stored?.createSecureServer(folder) ?? createServer();
const transport = new WebSocketTransport({ server: http, pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("pig", PigRoom);
await server.listen(0, "127.0.0.1", 4096);
const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
console.log(`Listening on 127.0.0.1:${port}`);
