/** Present only on a page that has a formula. */
declare const katex:
    | { render(tex: string, into: Element, options: { displayMode: boolean; strict: boolean }): void }
    | undefined;
