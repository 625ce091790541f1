// Sending a command that carries drafts, which are forgotten only once the server has answered.

import { remembered } from "./dom.js";
import { delivered } from "./drafts.js";
import { newId, send } from "./socket.js";
import { me } from "./viewer.js";

/** @typedef {{ command: { id: string }, words: Record<string, string> }} Sending */

const stored = remembered("sessionStorage", `sending ${location.pathname} ${me.seat}`);
/** @type {Map<string, Sending>} */
const unanswered = new Map();

/**
 * @param {object} fields
 * @param {Record<string, string>} words the drafts, by key
 */
export async function sendWords(fields, words) {
  const command = { id: newId(), ...fields };
  if (!Object.values(words).some(Boolean)) return send(command);
  unanswered.set(command.id, { command, words });
  stored.set([...unanswered.values()]);
  try {
    const ack = await send(command);
    delivered(words);
    return ack;
  } finally {
    unanswered.delete(command.id);
    stored.set([...unanswered.values()]);
  }
}

/**
 * The socket sends these again after a reload. Sending them with the same ids only waits for the answers.
 * @type {Promise<unknown>}
 */
export const resent = Promise.allSettled(
  stored.get([]).map((/** @type {Sending} */ { command, words }) => sendWords(command, words)),
);
