// Mouse, touch and keyboard on the map. One pointer uses the tool; two fingers or another button pan.

import { $, on, toast } from "../dom.js";
import { me } from "../viewer.js";
import { bringIntoView, camera, fit, inFrame, middle, onMap, pan, view, zoomBy } from "./camera.js";
import { map } from "./follow.js";
import { drag, onSelected, select, step, tap } from "./moving.js";
import "./placing.js";
import { ping } from "./pointing.js";
import { isMine, placeOf, tokenAt } from "./tokens.js";
import { choose, tools } from "./tools.js";

const SLOP = 6; // a pointer that strays less than this has tapped
const FINGER_REACH = 22;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const frame = $("#map");
const pointers = new Map(); // where each is in the frame
let gesture = null;
let tapped = null; // when and where the map itself was last tapped

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const panning = () => ({ move: (point, event, [dx, dy]) => pan(dx, dy) });

function tapMap(point, { timeStamp }) {
  const twice = tapped && timeStamp - tapped.timeStamp < 400 && apart(point, tapped.point) * camera.zoom < 30;
  if (twice && me.role !== "spectator") ping(point);
  tapped = twice ? null : { point, timeStamp };
  select([]);
}

/** The Move tool, which does not know what it is until the pointer strays or lifts. */
function handling(from, start) {
  const id = tokenAt(from, start.pointerType === "touch" ? FINGER_REACH / camera.zoom : 0);
  let became;
  return {
    move(point, event, by) {
      const strayed = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (became) return became.move(point, event, by);
      if (Math.hypot(...strayed) < SLOP) return;
      became = id && map.tokens[id] && isMine(id) ? drag(id, from) : start.shiftKey ? tools.select(from) : panning();
      became.move(point, event, strayed);
    },
    end(point, event) {
      if (became) became.end?.(point, event);
      else if (map.tokens[id]) tap(id, event.shiftKey);
      else tapMap(point, event);
    },
    cancel: () => became?.cancel?.(),
  };
}

function cancel() {
  gesture?.cancel?.();
  gesture = null;
}

view.addEventListener("pointerdown", (event) => {
  if (event.target.closest("button")) return;
  view.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, inFrame(event));
  cancel();
  if (pointers.size === 1) gesture = event.button ? panning() : (tools[frame.dataset.tool] ?? handling)(onMap(inFrame(event)), event);
});

view.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before || !map) return;
  const now = inFrame(event);
  const by = [now[0] - before[0], now[1] - before[1]];
  pointers.set(event.pointerId, now);
  if (pointers.size !== 2) return gesture?.move?.(onMap(now), event, by);
  const other = [...pointers.values()].find((place) => place !== now);
  pan(by[0] / 2, by[1] / 2);
  zoomBy(apart(now, other) / apart(before, other) || 1, [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (type === "pointercancel" || !map) return cancel();
    gesture?.end?.(onMap(inFrame(event)), event);
    gesture = null;
  });
}

// A tap can open the dock under the finger, and the click that follows a touch must not land in it.
view.addEventListener("touchend", (event) => event.target.closest("button") || (event.cancelable && event.preventDefault()));
view.addEventListener("contextmenu", (event) => event.preventDefault());
view.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoomBy(Math.exp(-Math.max(-150, Math.min(150, pixels * (event.ctrlKey ? 5 : 1))) / 500), inFrame(event));
}, { passive: false });

// From the keyboard, a tool works on the middle of the view: Enter puts it down, arrows drag it, Enter lifts it.

function crosshair() {
  const { left, top, width, height } = view.getBoundingClientRect();
  return [middle(), { clientX: left + width / 2, clientY: top + height / 2 }];
}

function useInTheMiddle() {
  const [held, { tool }] = [gesture, frame.dataset];
  gesture = held ?? tools[tool]?.(...crosshair());
  if (!held && gesture?.move && tool !== "erase") return toast("Move with the arrow keys, then press Enter again.");
  gesture?.end?.(...crosshair());
  gesture = null;
}

function panBy([dx, dy], pixels) {
  pan(-pixels * dx, -pixels * dy);
  if (!pointers.size) gesture?.move?.(...crosshair());
}

view.addEventListener("focusout", () => pointers.size || cancel());

const zooms = { in: () => zoomBy(1.4), out: () => zoomBy(1 / 1.4), fit };

function actionFor({ key, shiftKey, target }) {
  const [id, arrow] = [target.dataset.token, ARROWS[key]];
  if (arrow) return id && isMine(id) ? () => step(id, arrow) : () => panBy(arrow, shiftKey ? 10 : 60);
  if (key === "Enter" || key === " ") return id ? () => tap(id, shiftKey) : useInTheMiddle;
  if (key === "Escape") return () => { cancel(); select([]); choose("move"); };
  if (key === "Delete") return () => onSelected("token.remove");
  return { "+": zooms.in, "=": zooms.in, "-": zooms.out, 0: zooms.fit }[key];
}

view.addEventListener("keydown", (event) => {
  const action = !event.ctrlKey && !event.metaKey && !event.target.closest("button") && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
// On the document, because Chromium lets Tab stop at any SVG element that listens for focus.
on("focusin", "[data-token]:focus-visible", ({ dataset }) => bringIntoView(placeOf(dataset.token)));
on("click", "[data-token]", ({ dataset }, event) => event.detail || tap(dataset.token)); // a screen reader's click
on("click", "[data-zoom]", ({ dataset }) => zooms[dataset.zoom]());
