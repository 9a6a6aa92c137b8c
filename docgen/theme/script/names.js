// On a small screen, lets a long name wrap between its words, so that it needn't in the middle of one.
/* global element */

/** `cub::DeviceScan::max_size` may break as `cub::|Device|Scan::|max_|size`, and `geo/grid.h` after its slash. */
const BETWEEN_WORDS = /(?<=::|[<(/]|[^_]_)(?=\w)|(?<=[a-z\d])(?=[A-Z])/;
const LONG_NAME = /(\S{13,})/;

/** @param {string} name */
function breakable(name) {
    const words = name.split(BETWEEN_WORDS).flatMap((word) => [element("wbr", {}), word]).slice(1);
    return words.length > 1 ? element("span", { class: "whole" }, ...words) : name;
}

function addNameBreaks() {
    const main = document.querySelector("main");
    if (!main)
        return;
    const names = [], walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
        if (LONG_NAME.test(node.data) && !node.parentElement?.closest("pre:not(.signature), .math"))
            names.push(node);
    }
    for (const name of names)
        name.replaceWith(...name.data.split(LONG_NAME).map((run, i) => (i % 2 === 1 ? breakable(run) : run)));
}

document.addEventListener("DOMContentLoaded", () => {
    const smallScreen = matchMedia("screen and (width < 52rem)");
    if (smallScreen.matches)
        addNameBreaks();
    else
        smallScreen.addEventListener("change", addNameBreaks, { once: true });
});
