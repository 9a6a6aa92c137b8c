// What holds for every site, and can be seen in its files.

import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { checkLinks } from "./check-links.mjs";
import { writeLargeProject } from "./large-project.mjs";
import { build, copyProject, filesIn, pagesIn, writeProject } from "./support.mjs";

const geo = build(copyProject("geo"), "-j", "1");
const read = (site, path) => readFileSync(join(site, path), "utf8");

test("no link is broken", () => {
    assert.deepEqual(checkLinks(geo).faults, []);
});

test("the link checker finds each kind of fault", () => {
    const site = writeProject({
        "index.html": '<a href="gone.html"></a><a href="A.html#gone"></a><img src="https://example.invalid/a.png">',
        "A.html": '<p id="one"></p><p id="one"></p><a href="https://example.invalid/"></a><a href="#one"></a>',
        "a.html": "",
    });
    const kinds = checkLinks(site).faults.map((fault) => fault.match(/no file|no anchor|elsewhere|twice|case/)[0]);
    assert.deepEqual(kinds.sort(), ["case", "elsewhere", "no anchor", "no file", "twice"]);
});

test("names that differ in case, or are the site's own, get pages of their own", () => {
    const site = build(writeProject({
        "index": "", "a/index.h": "", "A/other.h": "",
        "names.hpp": "struct Box {}; struct box {}; enum Mode {}; enum mode {}; struct index {}; struct help {};\n" +
                     "namespace classes { struct tree {}; struct bush : tree {}; }\n" +
                     "void use(Box, box, Mode, mode); int main(); void operator<<(Box, int);\n",
    }), ".");
    assert.deepEqual(checkLinks(site).faults, []);
    assert.equal(pagesIn(site).filter((path) => /^uses\/(box|mode)/i.test(path)).length, 4);
});

test("the bytes are the same in another folder and with more threads", () => {
    const again = build(copyProject("geo"), "-j", "7");
    assert.deepEqual(filesIn(again), filesIn(geo));
    for (const path of filesIn(geo))
        assert.equal(read(again, path), read(geo, path), path);
});

test("stylesheet and script together are under 30 KB gzipped", () => {
    const size = (path) => gzipSync(read(geo, path)).length;
    assert.ok(size("assets/gantrydoc.css") + size("assets/gantrydoc.js") < 30_000);
});

test("only a page with a formula loads KaTeX, and only a site with one has it", (t) => {
    const project = writeProject({ "a.h": "/** Plain. */\nstruct plain { int x; };\n" });
    assert.ok(!existsSync(join(build(project, "a.h"), "assets/katex")));
    if (!existsSync("/usr/share/javascript/katex"))
        return t.skip("libjs-katex is not installed");
    appendFileSync(join(project, "a.h"), "/** Round.\n *\n * It is \\f$ r^2 \\f$. */\nstruct round { int r; };\n");
    const site = build(project, "a.h");
    assert.deepEqual(pagesIn(site).filter((path) => read(site, path).includes("katex")), ["round.html"]);
});

test("pages link to the line in the repository", () => {
    assert.match(read(geo, "geo/Launcher.html"),
                 /href="https:\/\/github\.com\/example\/geo\/include\/geo\/launcher\.cuh#L15">Repository/);
});

test("no page grows with the project, the index aside", () => {
    const [small, large] = [6_000, 15_000].map((symbols) => build(writeLargeProject(symbols)));
    const largest = (site) => Math.max(...pagesIn(site).filter((path) => !path.startsWith("symbols"))
                                                       .map((path) => statSync(join(site, path)).size));
    assert.ok(largest(large) < 1.1 * largest(small), `${largest(small)} bytes grew to ${largest(large)}`);
    const size = (site) => statSync(join(site, "area35/index.html")).size;
    assert.ok(size(large) < 1.02 * size(small), `${size(small)} bytes grew to ${size(large)}`);
    assert.deepEqual(checkLinks(small).faults, []);
});

test("without source pages, Source leads to the repository", () => {
    const project = copyProject("geo");
    appendFileSync(join(project, "gantrydoc.ini"), "[output]\nsource_pages = false\n");
    const site = build(project);
    assert.ok(!existsSync(join(site, "source")));
    assert.match(read(site, "geo/Launcher.html"), /href="https:[^"]*launcher\.cuh#L18">Source/);
    assert.match(read(site, "coverage.html"), /launcher\.cuh/);
    assert.deepEqual(checkLinks(site).faults, []);
});
