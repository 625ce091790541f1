// What our scripts use of the globals that static/vendor defines.

declare const htmx: {
  process(element: Element): void;
  trigger(element: Element | string, name: string, detail?: unknown): boolean;
};

declare const Idiomorph: {
  morph(element: Element, replacement: Node | string, options?: object): Node[] | undefined;
};
