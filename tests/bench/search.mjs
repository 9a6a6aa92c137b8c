#!/usr/bin/env node
// Times each keystroke of a search through 50,000 symbols in Chromium, and compares the sizes of pages with those of a
// site a fifth as large.
//
//     tools/bench search

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeLargeProject } from "../site/large-project.mjs";
import { build, fileUrl, launchBrowser, openTab, pagesIn } from "../site/support.mjs";

const TARGET_MS = 30;
const QUERIES = {
    prefix: "resizeMatrixColumn",
    substring: "checksum_weight",
    initials: "gdw",
    typo: "verifyChekcsumParcle",
    "no match": "entertainers",
    scope: "area42::get",
    signature: "BufferStream0 -> Graph",
    filter: "kind:function scan",
};

/** Runs in the page: the milliseconds from each character's input event until the results are laid out. */
async function type(query) {
    const input = document.querySelector(".search input");
    const times = [];
    for (let length = 1; length <= query.length; length++) {
        await new Promise((resume) => setTimeout(resume, 60));
        const start = performance.now();
        input.value = query.slice(0, length);
        input.dispatchEvent(new Event("input"));
        document.querySelector(".search").getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return { times, results: document.querySelectorAll("[role=option]").length };
}

function describeSizes(site) {
    const { length } = JSON.parse(readFileSync(join(site, "api.json"), "utf8")).symbols;
    const sizes = pagesIn(site).filter((path) => !path.startsWith("symbols"))
        .map((path) => statSync(join(site, path)).size / 1000).sort((a, b) => a - b);
    return `${length} symbols: ${sizes.length} pages beside the index, ` +
           `median ${sizes[sizes.length >> 1].toFixed(1)} KB, largest ${sizes.at(-1).toFixed(1)} KB`;
}

const [small, large] = [10_000, 50_000].map((symbols) => build(writeLargeProject(symbols)));
console.log(`${describeSizes(small)}\n${describeSizes(large)}`);

const browser = await launchBrowser();
const { tab, visit } = await openTab(browser, fileUrl(large));
await visit("index.html");
const opened = performance.now();
await tab.keyboard.press("/");
await tab.getByText("Type a name").waitFor();
console.log(`The index is ready ${(performance.now() - opened).toFixed(0)} ms after the first "/"`);

const rows = {};
for (const [name, query] of Object.entries(QUERIES)) {
    const { times, results } = await tab.evaluate(type, query);
    times.sort((a, b) => a - b);
    const [median, slowest] = [times[times.length >> 1], times.at(-1)].map((time) => +time.toFixed(1));
    rows[name] = { query, results, "median ms": median, "worst ms": slowest };
}
console.table(rows);
const worst = Math.max(...Object.values(rows).map((row) => row["worst ms"]));
console.log(`The slowest keystroke took ${worst} ms in Chromium ${browser.version()}; the target is ${TARGET_MS} ms`);
await browser.close();
