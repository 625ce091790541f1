// The GM reorders turns by dragging or with the arrow keys, and gives somebody the turn by tapping them.

import { $, listen, on } from "./dom.js";
import { tell } from "./socket.js";

const orderOf = (list) => [...list.children].map((item) => item.dataset.ids);
// A mob is one place in the strip, and several figures in the order.
const reorder = (places) => tell({ type: "turns.order", order: places.flatMap((ids) => ids.split(" ")) });
let dragged = false;

on("pointerdown", "[data-reorder] > li", (item, start) => {
  const list = item.parentElement;
  const before = orderOf(list).join();
  const dragging = new AbortController();
  const during = { signal: dragging.signal };
  dragged = false;
  document.addEventListener("pointermove", (event) => {
    dragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 6;
    item.classList.toggle("dragging", dragged);
    const over = document.elementFromPoint(event.clientX, event.clientY)?.closest("li");
    if (!dragged || over === item || over?.parentElement !== list) return;
    const { left, width } = over.getBoundingClientRect();
    over[event.clientX < left + width / 2 ? "before" : "after"](item);
  }, during);
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => {
      dragging.abort();
      item.classList.remove("dragging");
      if (orderOf(list).join() !== before) reorder(orderOf(list));
    }, during);
  }
});

on("click", "[data-reorder] > li:not([aria-current])", (item, event) => {
  if (!dragged || !event.detail) tell({ type: "turns.give", figure: item.dataset.id });
});

// The strip follows the turn, unless that would move a name that is being pointed at.
listen("drawn", (panel) => {
  const current = $(".turn-order:not(:hover) > [aria-current]", panel);
  if (!current) return;
  const { scrollLeft, clientWidth } = current.parentElement;
  const hidden = current.offsetLeft < scrollLeft || current.offsetLeft + current.offsetWidth > scrollLeft + clientWidth - 16;
  if (hidden) current.parentElement.scrollLeft = current.offsetLeft;
});

on("keydown", "[data-reorder] > li", (item, event) => {
  const order = orderOf(item.parentElement);
  const from = order.indexOf(item.dataset.ids);
  const to = from + ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key] ?? 0);
  if (to === from || !order[to]) return;
  event.preventDefault();
  [order[from], order[to]] = [order[to], order[from]];
  reorder(order);
});
