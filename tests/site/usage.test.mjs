// The examples and chapters that a symbol's page says use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkLinks } from "./check-links.mjs";
import { build, unescapeHtml, writeProject } from "./support.mjs";

const fence = (...lines) => `\`\`\`cpp\n${lines.join("\n")}\n\`\`\`\n`;
const chapters = {
    variable: fence("geo::Grid<int> grid;", "grid.resize(1); // hide", "grid.resize(3);"),
    alias: fence("using Plane = geo::Grid<float>;", "Plane().resize(pair<int, int>(1, 2).first, 4);"),
    inherited: fence("using namespace geo;", "auto tiles = make_tiles();", "tiles.clear();"),
    pointer: fence("void use(geo::Tiles *tiles) {", "    int cells = 2 * geo::count(*tiles) + tiles->rows;", "}"),
    foreign: fence("geo::Grid<int> grid;", "std::vector<int> list;", "list.resize(3);", "list.clear();",
                   "std::count(1);", "int count = 0; // geo::count(tiles)", 'puts("geo::count(tiles)");'),
    c: fence("GEO_CHECK(geo_open(GEO_FAST));"),
    many: Array.from({ length: 4 }, (_, i) => fence(`geo_open(geo_mode(${i}));`)).join("\n"),
};
const site = build(writeProject({
    "gantrydoc.ini": "[input]\npages = doc\n",
    ...Object.fromEntries(Object.entries(chapters).map(([name, text]) => [`doc/${name}.md`, `# ${name}\n\n${text}`])),
    "geo.hpp": `
namespace geo {
template <class T> struct Grid {
    /// @code
    /// grid.resize(9);
    /// grid.clear();
    /// @endcode
    void resize(int rows);
    void resize(int rows, int columns);
    void clear();
    int rows;
};
struct Tiles : Grid<char> {};
Tiles make_tiles();
int count(const Tiles &tiles);
}
enum geo_mode { GEO_FAST };
int geo_open(enum geo_mode mode);
#define GEO_CHECK(call) (call)
`,
}));
const read = (path) => readFileSync(join(site, path), "utf8");
const plain = (html) => unescapeHtml(html.replace(/<\/a>/g, ": ").replace(/<[^>]*>/g, "")).replace(/: $/, "");
const { symbols } = JSON.parse(read("api.json"));

/** The items under "Used in", for each overload of the name. */
function usedIn(name) {
    return symbols.filter((symbol) => symbol.qualified_name === name).map(({ url }) => {
        const [page, anchor] = url.split("#");
        const section = read(page).split(`class="member" id="${anchor}"`)[1].split("</section>")[0];
        const usage = section.split('class="usage"')[1] ?? "";
        return [...usage.matchAll(/<li>(.*?)<\/li>/g)].map(([, item]) => plain(item));
    });
}

test("a call counts for the overload that takes its arguments, at a line that is in view", () => {
    assert.deepEqual(usedIn("geo::Grid::resize"), [
        ["variable, line 3: grid.resize(3);"],
        ["alias, line 2: Plane().resize(pair<int, int>(1, 2).first, 4);"],
    ]);
});

test("a member is found through a result, a base and a pointer, and in its own class's fragments", () => {
    assert.deepEqual(usedIn("geo::Grid::clear"),
                     [["inherited, line 3: tiles.clear();", "geo::Grid::resize, line 2: grid.clear();"]]);
    assert.match(usedIn("geo::Grid::rows")[0].join(), /^pointer, line 2: [^,]*$/);
});

test("another library's name, a variable, a comment and a string are no use", () => {
    assert.match(usedIn("geo::count")[0].join(), /^pointer, line 2: [^,]*$/);
});

test("macros and enums have uses too", () => {
    for (const name of ["GEO_CHECK", "geo_mode"])
        assert.equal(usedIn(name)[0][0], "c, line 1: GEO_CHECK(geo_open(GEO_FAST));");
});

test("past three, the rest are on the page of uses, each with a link to its line", () => {
    assert.equal(usedIn("geo_open")[0].at(-1), "2 more");
    assert.equal(read("uses/geo_open.html").match(/href="..\/manual\/\w+\.html#example-[^"]*-L1"/g).length, 5);
    assert.match(read("manual/c.html"), /<span id="example-page-c-1-L1">.*GEO_CHECK/);
    assert.match(read("geo/Tiles.html"), /class="usage"[^]*pointer, line 1/);
    assert.deepEqual(checkLinks(site).faults, []);
});
