// Pig on boardgame.io at its cheapest: in memory, with no undo, credentials, lobby or polling.

import { createRequire } from "node:module";
import { hold, newGame, roll } from "./pig.js";

/** @typedef {import("./pig.js").Pig} Pig */

const require = createRequire(import.meta.url);
/** @type {typeof import("boardgame.io/core")} */
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
/** @type {typeof import("boardgame.io/server")} */
const { Server, SocketIO } = require("boardgame.io/server");

/**
 * Checks whose turn it is here, which costs less than ending turns through the framework.
 * @param {(game: Pig) => void} rule
 * @returns {import("boardgame.io").MoveFn<Pig>}
 */
function move(rule) {
  return ({ G, playerID }) => (Number(playerID) === G.mover ? rule(G) : INVALID_MOVE);
}

/** @type {import("boardgame.io").Game<Pig>} */
const pig = {
  name: "pig",
  setup: newGame,
  moves: { roll: move(roll), hold: move(hold) },
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,
};

const socketOpts = /** @type {import("socket.io").ServerOptions} */ ({ transports: ["websocket"] });
const { app } = Server({ games: [pig], origins: false, transport: new SocketIO({ socketOpts }) });
// `run` would listen on every interface.
const http = app.listen(0, "127.0.0.1", 4096, () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
  console.log(`Listening on 127.0.0.1:${port}`);
});
