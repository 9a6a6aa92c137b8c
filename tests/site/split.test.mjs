// Pages that are too large, and are written in parts.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkLinks } from "./check-links.mjs";
import { build, filesIn, pagesIn, unescapeHtml, writeProject } from "./support.mjs";

const range = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join("");
const header = "namespace big {\n/// A handle.\nstruct handle;\n" +
    range(2500, (i) => `/**\n * Does thing ${i} <well>.\n *\n * ${"It takes care. ".repeat(8)}\n */\n` +
                       `int thing${i}(handle *from, const handle *to, long count);\n`) +
    "/// The last.\n///\n/// # Notes\n///\n/// ```cpp\n/// zone z = north;\n/// ```\nenum zone { north, south };\n" +
    "void zoom(int);\nvoid zoom(long);\n}\n";
const site = build(writeProject({ "big.hpp": header }), "big.hpp", "--format", "html,json,markdown");
const read = (path) => readFileSync(join(site, path), "utf8");
const partsOf = (page) => [`${page}.html`, ...pagesIn(site).filter((path) => path.startsWith(`${page}--part-`))
                                                           .sort(new Intl.Collator("en", { numeric: true }).compare)];

test("a namespace, a header, a type's uses and a source are each split, and no link breaks", () => {
    for (const page of ["big/index", "files/big-hpp", "uses/big/handle", "source/big-hpp"])
        assert.ok(partsOf(page).length > 2, page);
    assert.deepEqual(pagesIn(site).filter((path) => statSync(join(site, path)).size > 500_000), []);
    assert.deepEqual(checkLinks(site).faults, []);
});

test("each symbol is on one part, and keeps its address", () => {
    const shown = partsOf("big/index").flatMap((part) => read(part).match(/(?<=class="member" id=")thing\d+/g) ?? []);
    assert.equal(shown.length, 2500);
    assert.equal(new Set(shown).size, 2500);
    const { symbols } = JSON.parse(read("api.json"));
    assert.equal(symbols.find(({ name }) => name === "thing2499").url, "big/index.html#thing2499");
});

test("on the first part, every kind of anchor is in the link to the part that has it", () => {
    const links = [...read("big/index.html").matchAll(/<a href="(index--part-\d+\.html)">(.*?)<\/a>/g)];
    for (const anchor of ["thing999", "south", "zone-notes", "example-big.zone-1", "zoom", "of-functions-in-detail"]) {
        const [, part] = links.find(([, , inside]) => inside.includes(` id="${anchor}"`)) ?? assert.fail(anchor);
        assert.ok(read(`big/${part}`).includes(` id="${anchor}"`), anchor);
    }
});

test("the site's own links lead straight to the part", () => {
    assert.match(read("files/big-hpp.html"), /href="..\/big\/index--part-\d+\.html#thing0"/);
    assert.match(read("markdown/files/big-hpp.md"), /\(..\/big\/index--part-\d+\.md#thing0\)/);
    assert.ok(filesIn(site).includes("markdown/big/index--part-2.md"));
});

test("the parts of a source are the whole file, with each line at its number", () => {
    const lines = partsOf("source/big-hpp").flatMap((part) => {
        const code = read(part).match(/<pre class="source"[^>]*>([^]*)<\/pre>/)[1];
        return code.split(/(?=<span id="L)/).slice(1);
    });
    assert.equal(unescapeHtml(lines.join("").replace(/<[^>]*>/g, "")), header);
    assert.ok(lines.every((line, i) => line.startsWith(`<span id="L${i + 1}"`)));
});

test("an enum with very many values is split too", () => {
    const enumeration = `enum opcode {\n${range(9000, (i) => `    OPCODE_${i}, ///< Does thing ${i}.\n`)}};\n`;
    const other = build(writeProject({ "op.h": enumeration }), "op.h");
    const parts = pagesIn(other).filter((path) => path.startsWith("files/op-h")).map((path) => join(other, path));
    assert.deepEqual(parts.filter((path) => statSync(path).size > 600_000), []);
    assert.equal(parts.flatMap((path) => readFileSync(path, "utf8").match(/<dt id="OPCODE_/g) ?? []).length, 9000);
    assert.deepEqual(checkLinks(other).faults, []);
});
