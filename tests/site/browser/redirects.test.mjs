// The addresses of a site that Doxygen made lead on to the same things.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, fileUrl, gantrydoc, launchBrowser, openTab, skip, writeProject } from "../support.mjs";

const project = writeProject({
    "Doxyfile": "RECURSIVE = YES\nEXTRACT_ALL = YES\nGENERATE_LATEX = NO\nGENERATE_TAGFILE = old.tag\n",
    "gantrydoc.ini": "[input]\npaths = include\npages = guide.md\n[output]\nredirects = old.tag\n",
    "guide.md": "# The guide\n\n## Setting up {#setup}\n\nText.\n",
    "include/geo/grid.hpp": `/** @file */
namespace geo {
enum class Side { left, right };
template <class T, int N> struct Vec {};
template <> struct Vec<bool, 1> { bool only; };
struct Grid {
    /** By number. */
    int &at(int index = 0);
    /** By number, to read. */
    const int &at(int index = 0) const;
    /** By name. */
    int &at(const char *name);
    void gone();
};
}
/** @defgroup io Input and output */
/** @ingroup io
 *  @todo Compress. */
void save(void);
#define GEO_LIMIT 4
`,
    "include/geo/solid/cube.hpp": "/** @file */\nvoid cube(void);\n",
});
if (spawnSync("doxygen", { cwd: project }).status !== 0)
    skip("Doxygen is not installed");
const header = join(project, "include/geo/grid.hpp");
writeFileSync(header, readFileSync(header, "utf8").replace("void gone();", ""));
const tags = readFileSync(join(project, "old.tag"), "utf8");
const site = build(project);
const { symbols } = JSON.parse(readFileSync(join(site, "api.json"), "utf8"));
const browser = await launchBrowser();
after(() => browser.close());

/** The old address of the member with this name and, if they are given, these arguments. */
function member(name, arglist = "") {
    const entry = new RegExp(`<name>${name}<.*\\s*<anchorfile>(.*)<.*\\s*<anchor>(.*)<.*\\s*<arglist>(.*)<`, "g");
    const [, page, anchor] = [...tags.matchAll(entry)].find((match) => !arglist || match[3] === arglist);
    return `${page}#${anchor}`;
}
const urlOf = (key, value) => symbols.find((symbol) => symbol[key] === value).url;

const moves = [
    ["structgeo_1_1Grid.html", "geo/Grid.html"],
    ["structgeo_1_1Grid-members.html", "geo/Grid.html"],
    [member("at", "(int index=0)"), urlOf("brief", "By number.")],
    [member("at", "(int index=0) const"), urlOf("brief", "By number, to read.")],
    [member("at", "(const char *name)"), urlOf("brief", "By name.")],
    [member("gone"), "geo/Grid.html"],
    [member("only"), urlOf("name", "only")],
    [member("save"), "groups/io.html#save"],
    [member("GEO_LIMIT"), urlOf("name", "GEO_LIMIT")],
    [`namespacegeo.html#${tags.match(/anchor="(\w+)">right</)[1]}`, urlOf("name", "right")],
    ["grid_8hpp_source.html#l00006", "source/geo/grid-hpp.html#L6"],
    [`${tags.match(/<docanchor file="([^"]*)"[^>]*>setup</)[1]}#setup`, "manual/guide.html#setup"],
    [tags.match(/solid<\/name>\s*<path>.*\s*<filename>(.*)</)[1], "files/geo/solid--folder.html"],
    ["todo.html", "list--todo.html"],
    ["annotated.html", "classes.html"],
];

test("each old address leads to the same thing", async () => {
    const { tab, faults } = await openTab(browser, fileUrl(site));
    for (const [old, now] of moves) {
        await tab.goto(fileUrl(site) + old, { waitUntil: "commit" });
        await tab.waitForURL((url) => url.href !== fileUrl(site) + old);
        assert.equal(tab.url(), fileUrl(site) + now, old);
    }
    assert.deepEqual(faults, []);
});

test("with no script, a page still leads on", async () => {
    const { tab } = await openTab(browser, fileUrl(site), { javaScriptEnabled: false });
    await tab.goto(`${fileUrl(site)}structgeo_1_1Grid.html`, { waitUntil: "commit" });
    await tab.waitForURL(`${fileUrl(site)}geo/Grid.html`);
});

const run = (...options) => spawnSync(gantrydoc, ["build", "-o", "site", "--cache", ".cache", ...options],
                                      { cwd: project, encoding: "utf8" });

test("what is gone is reported", () => {
    assert.match(run().stderr, /1 of the \d+ addresses in old.tag can't lead .*: 'gone' in structgeo_1_1Grid.html/);
});

test("a tag file can't put a page outside the site", () => {
    writeFileSync(join(project, "bad.tag"), tags.replace("<filename>namespacegeo", "<filename>../namespacegeo"));
    const { status, stderr } = run("--set", "output.redirects=bad.tag");
    assert.equal(status, 2);
    assert.match(stderr, /'..\/namespacegeo.html' is not the path of a page inside a site/);
});
