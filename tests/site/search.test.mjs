// What queries find, with the theme's own scripts and a real index, but no browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeLargeProject } from "./large-project.mjs";
import { openSearcher } from "./searcher.mjs";
import { build, copyProject, unescapeHtml } from "./support.mjs";

const project = copyProject("geo");
writeFileSync(join(project, "include/tree.h"), `
typedef struct tree tree;
typedef struct forest forest;
int tree_lookup(tree **out, forest *where, const char *name);
int tree_height(const tree *self);
typedef struct grove_st *grove;
typedef grove orchard;
int plant(grove *made, int rows);
typedef struct seed_v2_st { int size; } seed_v2;
/** Takes the dead branches off, and burns them. Set TREE_ASH_DIR to keep what is left. */
int tree_prune(tree *self);
/** The branches stay. Only leaves that are dead go. */
int tree_shake(tree *self);
/** 計算樹的高度。Größe ÄNDERN. */
int tree_measure(tree *self);
/** @deprecated It harms the roots. */
int tree_move(tree *self);
/** Searches for the maximum height. */
int tree_tallest(forest *where);
/** Lifts it with its soil. */
int tree_move_whole(tree *self);
`);
writeFileSync(join(project, "include/pond.hpp"), `
namespace pond {
/** Swims. */
struct Animal { /** Goes under. */ void dive(); };
struct Duck : Animal {};
template <int Size> struct Goose : Duck {};
using Gosling = Goose<1>;
struct Pump { /** Goes under. */ void dive(); };
}
`);
const searcher = openSearcher(build(project));
const find = (query) => searcher.results(query).map((result) => result.scope + result.name);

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
    // Words.
    ["dead branches", "tree_prune", "tree_shake"],
    ["how do I burn a branch", "tree_prune"],
    ["dead bran", "tree_prune"],
    ["daed branches", "tree_prune"],
    ["how to find the greatest tree", "tree_tallest"],
    ["TREE_ASH_DIR", "tree_prune"],
    ["高度", "tree_measure"],
    ["ändern", "tree_measure"],
    // Scopes.
    ["Cirlce::area", "geo::Circle::area"],
    ["Duck::dive", "pond::Animal::dive"],
    ["pond::Gosling::dive", "pond::Animal::dive"],
    ["Pump::", "pond::Pump::dive"],
    // Pasted text.
    ["Goose<Size<1>>", "pond::Goose"],
    ["Pump.dive", "pond::Pump::dive"],
    ["int height = tree_height(oak);", "tree_height"],
    ["oak->circumference()", "geo::Circle::circumference"],
    ["const pond::Duck &", "pond::Duck"],
    ["tree_prune(", "tree_prune"],
    ["_ZN4pond2v14Pump4diveEv", "pond::Pump::dive"],
    ["tree_prune@@TREE_1.0", "tree_prune"],
    ["tree_prune_v2", "tree_prune"],
    ["seed_v2_st", "seed_v2"],
    ["#include <pond.hpp>", "pond.hpp"],
    ["/usr/include/tree.h:12:5:", "tree.h"],
    // Types, through aliases.
    ["-> grove", "plant"],
    ["-> orchard", "plant"],
    // The site's own lists, and what is deprecated.
    ["coverage", "Coverage"],
    ["deprecated", "Deprecated"],
    ["tree_move", "tree_move_whole", "tree_move"],
];
for (const [query, ...names] of queries)
    test(`“${query}” finds ${names.join(", ")}`, () => assert.deepEqual(find(query).slice(0, names.length), names));

test("a result shows the passage that has the words, and says what is deprecated or inherited", () => {
    assert.deepEqual(searcher.results("keep left")[0].passage,
                     ["…burns them. Set TREE_ASH_DIR to ", "keep", " what is ", "left", "."]);
    assert.equal(searcher.results("tree_move")[1].note, "deprecated");
    assert.equal(searcher.results("Gosling::dive")[0].note, "in pond::Gosling");
});

test("a name needs none of the text index, and a word only its own pieces", () => {
    const large = openSearcher(build(writeLargeProject(5000)));
    large.results("area7::get");
    assert.deepEqual(large.fetched, []);
    assert.ok(large.results("holds cursor").length > 0);
    const wordPieces = large.fetched.filter((name) => name.startsWith("words"));
    assert.ok(wordPieces.length > 0 && wordPieces.length < large.wordPieceCount, wordPieces.join());
});

test("each sample on the Help page finds something", () => {
    const help = readFileSync(join(project, "site/help.html"), "utf8");
    const samples = [...help.slice(help.indexOf("<table"), help.indexOf("</table>")).matchAll(/<code>([^<]*)</g)];
    assert.ok(samples.length >= 7);
    for (const [, sample] of samples)
        assert.notDeepEqual(find(unescapeHtml(sample)), [], sample);
});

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

test("the count of slips is the edit distance to the nearest part of the name", () => {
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
        assert.equal(searcher.slipCounter(word)(text), plainly(word, text), `${word} in ${text}`);
    }
});
