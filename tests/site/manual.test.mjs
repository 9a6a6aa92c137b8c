// The manual's parts, and pages in a format that gantrydoc doesn't read.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkLinks } from "./check-links.mjs";
import { build, gantrydoc, writeProject } from "./support.mjs";

const site = build(writeProject({
    "gantrydoc.ini": "[input]\npages = doc/index.md doc/news.md\n[parts]\n" +
                     "First steps = doc/install.md doc/hello.md\n指南 = doc/guides\n進階 = doc/guides.md\nEmpty =\n",
    "a.h": "int a;\n",
    ...Object.fromEntries(["index", "news", "install", "hello", "guides/io", "guides/threads", "guides"].map(
        (name) => [`doc/${name}.md`, `# On ${name}\n\nAll about ${name}. And more.\n`])),
}));

/** The text of each link inside the first element that starts this way. */
function linksIn(page, start) {
    const html = readFileSync(join(site, page), "utf8").split(start)[1].split(/<\/nav>|<p>Reference|<\/table>/)[0];
    return [...html.matchAll(/<a [^>]*>(.*?)<\/a>/g)].map(([, text]) => text.replace(/<[^>]*>/g, ""));
}

test("the menu opens only the part that is being read", () => {
    assert.deepEqual(linksIn("index.html", '<nav class="side"'), ["Home", "On news", "First steps", "指南", "進階"]);
    assert.deepEqual(linksIn("manual/hello.html", '<nav class="side"'),
                     ["Home", "On news", "First steps", "On install", "On hello", "指南", "進階"]);
    assert.deepEqual(checkLinks(site).faults, []);
});

test("a part's page lists its chapters", () => {
    assert.deepEqual(linksIn("manual/part--first-steps.html", "<table"), ["On install", "On hello"]);
    assert.match(readFileSync(join(site, "manual/part--first-steps.html"), "utf8"), /All about hello\.</);
});

test("Previous and Next lead from one part's chapters into the next's", () => {
    assert.deepEqual(linksIn("manual/io.html", '<nav class="neighbours"'),
                     ["Previous On hello", "Next On guides/threads"]);
    assert.deepEqual(linksIn("manual/threads.html", '<nav class="neighbours"'),
                     ["Previous On guides/io", "Next On guides"]);
});

test("a folder of .rst pages gets one warning, which points to Sphinx", () => {
    const cwd = writeProject({ "a.h": "int a;\n", "doc/index.rst": "Title\n=====\n", "doc/more.RST": "More\n" });
    const { status, stderr } = spawnSync(gantrydoc, ["build", "a.h", "--cache", ".cache", "--set", "input.pages=doc"],
                                         { cwd, encoding: "utf8" });
    assert.equal(status, 0);
    assert.match(stderr, /^doc\/index\.rst.*warning: 2 pages here are left out.*Sphinx.*\[rst-page\]\n$/);
});
