// The table's socket. A command stays in the outbox until it is answered, and is sent again after every
// reconnect; its id makes the server carry it out once.

import { $, emit, make, remembered, showRefusal } from "./dom.js";
import { asViewer, me } from "./viewer.js";

const SEAT_GONE = 4403;
const SILENCE = 25_000; // the server beats every 10 seconds
const MAX_FRAME = 500_000;
const NOT_SENT = { message: "This seat is gone, so that was not sent." };

const stored = remembered("sessionStorage", `outbox ${location.pathname} ${me.seat}`);
const outbox = new Map(stored.get([]).map((command) => [command.id, { command }]));
let last = Number(document.body.dataset.last);
let socket, retry, watchdog, failures = 0, heardAt = 0, gone = false, ready = false;
let everOpened = false, diagnosis = null, trouble = null;

/** crypto.randomUUID exists only under https, and phones on a home network come by plain http. */
export function newId() {
  const hex = [...crypto.getRandomValues(new Uint8Array(16))].map((b) => b.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.*)/, "$1-$2-4$3-8$4-$5");
}

/** Resolves with the ack, or rejects with the refusal's `{code, message}`. */
export function send(fields) {
  const command = { id: newId(), ...fields };
  if (gone) return Promise.reject(NOT_SENT);
  if (me.viewAs) return Promise.reject({ message: "You are only looking. Be yourself again to play." });
  if (new Blob([JSON.stringify(command)]).size > MAX_FRAME) return Promise.reject({ message: "That is far too long to send." });
  return new Promise((resolve, reject) => {
    outbox.set(command.id, { command, resolve, reject });
    outboxChanged();
    signal(command);
  });
}

/** Send a command whose refusal needs no more than showing. Then it resolves with nothing. */
export const tell = (command) => send(command).catch(showRefusal);

/** Send a frame if the socket is up, and forget it. */
export function signal(frame) {
  if (ready && socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
}

function outboxChanged() {
  stored.set([...outbox.values()].map((entry) => entry.command));
  if (failures) showStatus();
}

function showStatus() {
  const banner = $("#connection");
  const waiting = outbox.size ? ` ${outbox.size} unsent, and safe.` : "";
  banner.hidden = !failures && !gone;
  banner.textContent = gone
    ? "This seat is gone: you were logged out, it was removed or moved to another device, or its campaign was deleted."
    : failures ? `Not connected. ${trouble?.message ?? "Trying again…"}${waiting}` : "";
  if (gone) banner.append(" ", make("a", { href: location.pathname }, "Get back in"));
  else if (failures && trouble?.more) banner.append(" ", make("a", { href: "socket/" }, "What to change"));
  document.body.dataset.connected = String(!failures && !gone);
}

export function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  ready = false;
  const { version } = document.documentElement.dataset;
  const url = asViewer(`socket/?after=${last}&role=${me.role}&seat=${me.seat}&version=${version}`);
  socket = new WebSocket(url.href.replace(/^http/, "ws"));
  socket.onopen = () => {
    everOpened = true;
  };
  let slices = "";
  socket.onmessage = (message) => {
    const frame = JSON.parse(message.data);
    if (frame.type !== "slice") return receive(frame);
    expectToHear();
    slices += frame.text;
    if (frame.more) return;
    const whole = slices;
    slices = "";
    receive(JSON.parse(whole));
  };
  socket.onclose = ({ code }) => dropped(code);
  expectToHear();
}

function expectToHear() {
  heardAt = Date.now();
  clearTimeout(watchdog);
  watchdog = setTimeout(dropped, SILENCE);
}

function dropped(code) {
  clearTimeout(watchdog);
  clearTimeout(retry);
  gone ||= code === SEAT_GONE;
  if (gone) for (const id of [...outbox.keys()]) answered({ id, error: NOT_SENT });
  failures += 1;
  if (!everOpened) diagnose();
  showStatus();
  emit("down", { failures, gone });
  // A seat that is gone may come back, so it is looked for too, though not for long from a hidden tab.
  if (!gone || !document.hidden || failures < 6) retry = setTimeout(connect, Math.min(5000, 200 * 2 ** failures) * (0.5 + Math.random() / 2));
}

/** If the server answers pages both before and after a socket fails, it is not merely restarting. */
async function diagnose() {
  const before = diagnosis;
  const answer = await fetch(`socket/?origin=${encodeURIComponent(location.origin)}`).catch(() => null);
  diagnosis = answer?.status === 426 ? await answer.json().catch(() => null) : null;
  trouble = before && diagnosis;
  if (failures) showStatus();
}

function receive(frame) {
  expectToHear();
  trouble = frame.error?.code === "too_many_sockets" ? frame.error : null;
  if (trouble) return;
  if (frame.type === "reload") {
    socket.onmessage = null;
    return location.reload();
  }
  if (!ready) {
    // Only now is it known that the server takes this page for the seat that wrote these commands.
    ready = true;
    outbox.forEach(({ command }) => signal(command));
  }
  if (failures || !document.body.dataset.connected) {
    failures = 0;
    gone = false;
    showStatus();
    emit("up");
  }
  if (frame.type === "ack" || frame.type === "refused") return answered(frame);
  emit(frame.type, frame);
  if (frame.type === "html" && frame.last !== undefined) last = frame.last;
}

function answered(frame) {
  const entry = outbox.get(frame.id);
  outbox.delete(frame.id);
  outboxChanged();
  if (frame.type === "ack") entry?.resolve?.(frame);
  else if (entry?.reject) entry.reject(frame.error);
  else emit("refused", frame.error);
}

// A phone that wakes may hold a socket that looks open and is long dead.
function wake() {
  if (socket && !document.hidden && (failures || Date.now() - heardAt > 12_000)) connect();
}
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("offline", () => dropped());
