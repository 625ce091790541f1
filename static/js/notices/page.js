// The Notices page: subscribing this browser to pushes, or saying why it cannot be.

import { $ } from "../dom.js";

const TEST_POLL = 2000; // ms

const section = $("#push");
const form = $("form", section);
const turnOn = $("[data-turn-on]", section);
const problem = $("[role=alert]", section);
const serverKey = Uint8Array.from(atob(section.dataset.key.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
  c.charCodeAt(0),
);

function obstacle() {
  if (!isSecureContext) return "http";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // An iPad calls itself a Mac, but no Mac has a touch screen.
    const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
    return isIos ? "home-screen" : "browser";
  }
  return Notification.permission === "denied" ? "blocked" : "";
}

/** @param {PushSubscription} subscription */
const isForThisServer = ({ options }) =>
  `${new Uint8Array(options.applicationServerKey ?? [])}` === `${serverKey}`;

async function activeRegistration() {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", import.meta.url));
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active && starting && starting.state !== "redundant")
    await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
  return registration;
}

async function subscribe() {
  // Safari asks only in direct answer to a tap, so this comes before any other wait.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("Permission was not given.");
  const { pushManager } = await activeRegistration();
  const before = await pushManager.getSubscription();
  if (before && !isForThisServer(before)) await before.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: serverKey,
  });
  const { endpoint = "", keys } = subscription.toJSON();
  const body = new URLSearchParams({ do: "on", endpoint, ...keys });
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  const response = await fetch(form.action, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  location.assign(section.dataset.page);
}

/** The browser may have dropped its subscription since the server was given it. */
async function isOn() {
  if (!$("#push-state") || Notification.permission !== "granted") return false;
  const registration = await navigator.serviceWorker.getRegistration(import.meta.url);
  const subscription = await registration?.pushManager.getSubscription();
  return Boolean(subscription && isForThisServer(subscription));
}

async function show() {
  const why = obstacle();
  const on = !why && (await isOn());
  if (why) $(`[data-why=${why}]`, section).hidden = false;
  turnOn.hidden = Boolean(why) || on;
  if (!on) for (const stale of section.querySelectorAll("#push-state, [value=test]")) stale.remove();
}

turnOn.addEventListener("click", async () => {
  turnOn.disabled = true;
  problem.hidden = true;
  try {
    await subscribe();
  } catch (error) {
    problem.textContent = `Notices could not be turned on. ${/** @type {Error} */ (error).message}`;
    problem.hidden = false;
    turnOn.disabled = false;
    show();
  }
});

/** Show how a test went, without touching what is being typed. */
async function followTest() {
  const state = $("[data-testing]");
  if (!state) return;
  const html = await fetch(section.dataset.page).then((response) => response.text(), String);
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const now = fresh.getElementById(state.id);
  if (now) state.replaceWith(now);
  else if (fresh.getElementById("push")) location.reload(); // the push service said that it is gone
  setTimeout(followTest, TEST_POLL);
}

show();
setTimeout(followTest, TEST_POLL);
