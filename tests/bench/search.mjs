#!/usr/bin/env node
// Times each keystroke of a search through 50,000 symbols in Chromium, and compares the sizes of pages with those of a
// site twice as large.
//
//     tools/bench search

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeLargeProject } from "../site/large-project.mjs";
import { build, fileUrl, launchBrowser, openTab, pagesIn } from "../site/support.mjs";

const TARGET_MS = 30;
const MS_BETWEEN_KEYS = 80;
const MS_BETWEEN_QUERIES = 400;
const QUERIES = {
    prefix: "resizeMatrixColumn",
    substring: "checksum_weight",
    initials: "gdw",
    typo: "verifyChekcsumParcle",
    "no match": "entertainers",
    scope: "area42::get",
    signature: "BufferStream0 -> Graph",
    words: "one thing with a cursor",
    filter: "kind:function scan",
};

/** Runs in the page: the milliseconds from the input event until the results are laid out. */
function answer(text) {
    const input = document.querySelector(".search input");
    const start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    document.querySelector(".search").getBoundingClientRect();
    return performance.now() - start;
}

const countResults = () => document.querySelectorAll("[role=option]").length;

function describeSizes(folder) {
    const { length } = JSON.parse(readFileSync(join(folder, "api.json"), "utf8")).symbols;
    const sizes = pagesIn(folder).filter((path) => !path.startsWith("symbols"))
        .map((path) => statSync(join(folder, path)).size / 1000).sort((a, b) => a - b);
    return `${length} symbols: ${sizes.length} pages beside the index, ` +
           `median ${sizes[sizes.length >> 1].toFixed(1)} KB, largest ${sizes.at(-1).toFixed(1)} KB`;
}

const [site, doubled] = [50_000, 100_000].map((symbols) => build(writeLargeProject(symbols)));
console.log(`${describeSizes(site)}\n${describeSizes(doubled)}`);

const browser = await launchBrowser();
const { tab, visit } = await openTab(browser, fileUrl(site));
await visit("index.html");
const opened = performance.now();
await tab.keyboard.press("/");
await tab.getByText("Type words").waitFor();
console.log(`The index is ready ${(performance.now() - opened).toFixed(0)} ms after the first "/"`);

// The page's CPU time also covers painting, and holds on a busy machine.
const profiler = await tab.context().newCDPSession(tab);
await profiler.send("Performance.enable", { timeDomain: "threadTicks" });
async function cpuMilliseconds() {
    const { metrics } = await profiler.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
}

const rounded = (time) => +time.toFixed(1);
const rows = {};
for (const [name, query] of Object.entries(QUERIES)) {
    const wall = [], cpu = [];
    for (let length = 1; length <= query.length; length++) {
        const before = await cpuMilliseconds();
        wall.push(await tab.evaluate(answer, query.slice(0, length)));
        await tab.waitForTimeout(MS_BETWEEN_KEYS);
        cpu.push(await cpuMilliseconds() - before);
    }
    await tab.waitForTimeout(MS_BETWEEN_QUERIES);
    wall.sort((a, b) => a - b);
    rows[name] = { query, results: await tab.evaluate(countResults), median: rounded(wall[wall.length >> 1]),
                   worst: rounded(wall.at(-1)), "worst CPU": rounded(Math.max(...cpu)) };
}
console.log(`Milliseconds for a keystroke in Chromium ${browser.version()}; the target is ${TARGET_MS}`);
console.table(rows);
await browser.close();
