// What queries find, with the theme's own scripts and a real index, but no browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, copyProject, here } from "./support.mjs";

const project = copyProject("geo");
writeFileSync(join(project, "include/tree.h"), `
typedef struct tree tree;
typedef struct forest forest;
int tree_lookup(tree **out, forest *where, const char *name);
int tree_height(const tree *self);
`);
const scripts = [join(here, "../../docgen/theme/script/match.js"), join(here, "../../docgen/theme/script/search.js"),
                 join(build(project), "assets/search-index.js")].map((path) => readFileSync(path, "utf8"));
const { find, typoCounter } = new Function(`${scripts.join("\n")}
    const index = openIndex(gantrydocSearchIndex);
    return { typoCounter, find: (query) => search(index, query).map((result) => result.scope + result.name) };`)();

/** A query, and what it must find first, in order. */
const queries = [
    ["weight", "PARCEL_MAX_WEIGHT"],
    ["gSD", "getShippingDeadline"],
    ["gsd", "getShippingDeadline"],
    ["pmw", "PARCEL_MAX_WEIGHT"],
    ["parcel_dispacth", "parcel_dispatch", "parcel_dispatch_batch"],
    ["circumfrence", "geo::Circle::circumference"],
    ["parcel_dispatch", "parcel_dispatch", "parcel_dispatch_batch"],
    ["checksum", "updateRollingChecksum", "parcel_verify_checksum", "geo::details::checksum"],
    ["Circle::area", "geo::Circle::area"],
    ["rectangle area", "geo::Rectangle::area"],
    ["bounds()", "geo::bounds"],
    ["operator ()", "geo::Launcher::operator()"],
    ["Circle -> Rectangle", "geo::bounds"],
    ["int, long -> int", "parcel_dispatch_batch"],
    ["forest -> tree", "tree_lookup"],
    ["kind:macro parcel", "PARCEL_MAX_WEIGHT"],
    ["fill space:kernel", "geo::details::fill"],
    ["kind:page guide", "Guide"],
    ["figures", "Guide › Figures"],
];
for (const [query, ...names] of queries)
    test(`“${query}” finds ${names.join(", ")}`, () => assert.deepEqual(find(query).slice(0, names.length), names));

test("a filter leaves out everything else", () => {
    assert.deepEqual(find("space:kernel").sort(), ["geo::details::fill", "geo::details::for_each"]);
    assert.deepEqual(find("kind:enum parcel"), []);
});

test("overloads are one result", () => {
    assert.deepEqual(find("Launcher::Launcher kind:constructor"), ["geo::Launcher::Launcher"]);
});

test("odd queries find nothing, and break nothing", () => {
    for (const query of ["zzzzzz", "(((", "\\", "-> [*zz", "é漢字", "x".repeat(5000), "kind:__proto__"])
        assert.deepEqual(find(query), [], query);
});

test("the count of typos is the edit distance to the nearest part of the name", () => {
    function plainly(word, text) {
        const cost = [Array(text.length + 1).fill(0)];
        for (let i = 1; i <= word.length; i++) {
            cost.push([i]);
            for (let j = 1; j <= text.length; j++) {
                const swapped = i > 1 && j > 1 && word[i - 1] === text[j - 2] && word[i - 2] === text[j - 1];
                cost[i][j] = Math.min(cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                      swapped ? cost[i - 2][j - 2] + 1 : Infinity,
                                      cost[i - 1][j - 1] + (word[i - 1] === text[j - 1] ? 0 : 1));
            }
        }
        return Math.min(...cost[word.length]);
    }
    let state = 1;
    const random = (limit) => (state = (state * 48271) % 2147483647) % limit;
    const randomText = (length) => Array.from({ length }, () => "abc_"[random(4)]).join("");
    for (let round = 0; round < 2000; round++) {
        const word = randomText(1 + random(32)), text = randomText(random(40));
        assert.equal(typoCounter(word)(text), plainly(word, text), `${word} in ${text}`);
    }
});
