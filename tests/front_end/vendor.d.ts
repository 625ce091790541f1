// What our scripts use of the globals that static/vendor defines.

declare const htmx: {
  ajax(verb: string, url: string, context: { source: Element; target: Element; swap: string }): Promise<void>;
  defineExtension(
    name: string,
    extension: { handleSwap(swap: string, target: Element, fragment: DocumentFragment): boolean | Node[] },
  ): void;
  process(element: Element): void;
  trigger(element: Element | string, name: string, detail?: unknown): boolean;
};

declare const Idiomorph: {
  morph(element: Element, replacement: Node | string, options?: object): Node[] | undefined;
};
