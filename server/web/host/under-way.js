// A room has one tournament or one game of Greedy Pig at a time.

/** @import { Overview } from "../types.js" */

/** @param {Overview} overview */
export const hasAGreedy = ({ greedy }) => !!greedy && !greedy.is_over;

/** @param {Overview} overview */
export const hasATournament = ({ tournament }) => !!tournament && tournament.phase !== "finished";

/** @param {Overview} overview */
export const isFree = (overview) => !hasAGreedy(overview) && !hasATournament(overview);
