// Small things that every module needs.

/** @type {(selector: string, root?: ParentNode) => any} */
export const $ = (selector, root = document) => root.querySelector(selector);
/** @type {(selector: string, root?: ParentNode) => any[]} */
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const isTick = (control) => control.type === "checkbox" || control.type === "radio";

/**
 * Listen on the document, so that it also works for elements that arrive later.
 * @type {(type: string, selector: string, handler: (element: any, event: any) => unknown) => void}
 */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

/** The modules' own events are named "tabletop:…", and are sent to the document. */
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`tabletop:${name}`, { detail }));
/** @type {(name: string, handler: (detail: any) => unknown) => void} */
export const listen = (name, handler) => document.addEventListener(`tabletop:${name}`, (e) => handler(e.detail));

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function toast(text, kind = "") {
  const toasts = $("#toasts");
  const shown = make("p", { className: `toast ${kind}` }, text);
  toasts.replaceChildren(...[...toasts.children].slice(-1), shown);
  setTimeout(() => shown.remove(), 2500 + 40 * text.length);
  return shown;
}

export function showRefusal(refusal) {
  toast(refusal.message, "refusal");
}

/** Storage can be switched off or full, and the table must work all the same. */
export function remembered(storage, key) {
  return {
    get(otherwise) {
      try { return JSON.parse(window[storage].getItem(key)) ?? otherwise; } catch { return otherwise; }
    },
    set(value) {
      try { window[storage].setItem(key, JSON.stringify(value)); } catch { /* it is only a convenience */ }
    },
  };
}

/** From the cookie, because logging in from another tab replaces the token that this page was drawn with. */
export const csrfToken = () => document.cookie.match(/(?:^|; )tabletop_csrf=(\w+)/)?.[1] ?? "";

export async function post(url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
}
