// Pig to 100, by Parlor's rules. A game that is won starts again at once.

/**
 * @typedef {object} Pig
 * @property {number} mover The seat that has the die, 0 or 1.
 * @property {number} total The turn's total.
 * @property {[number, number]} scores
 */

const TARGET = 100;

/** @returns {Pig} */
export function newGame() {
  /** @type {Pig} */
  const game = { mover: 1, total: 0, scores: [0, 0] };
  passTheDie(game);
  return game;
}

/**
 * @param {Pig} game
 * @returns {void}
 */
export function roll(game) {
  const die = 1 + Math.floor(Math.random() * 6);
  game.total += die;
  if (die === 1) {
    passTheDie(game);
  } else if (game.scores[game.mover] + game.total >= TARGET) {
    game.scores = [0, 0];
    passTheDie(game);
  }
}

/**
 * @param {Pig} game
 * @returns {void}
 */
export function hold(game) {
  game.scores[game.mover] += game.total;
  passTheDie(game);
}

/**
 * A turn's first roll is automatic.
 * @param {Pig} game
 * @returns {void}
 */
function passTheDie(game) {
  game.mover = 1 - game.mover;
  game.total = 0;
  roll(game);
}
