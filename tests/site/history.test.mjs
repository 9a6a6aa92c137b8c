// What a site says of earlier releases, and how a folder of releases is kept.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkOut, publish } from "./releases.mjs";
import { build, unescapeHtml, writeProject } from "./support.mjs";

const project = writeProject({});
const root = ["1.0", "1.9", "1.10"].map((release) => publish(project, release))[0];
const read = (...path) => readFileSync(join(...path), "utf8");
const plain = (html) => unescapeHtml(html.replace(/<br>|<\/td>/g, " | ").replace(/<[^>]*>/g, "")).trim();
const list = () => JSON.parse(read(root, "releases.js").match(/{.*}/)[0]);

/** For each symbol of this name, the line that tells its history. */
function historyOf(site, name) {
    const { symbols } = JSON.parse(read(site, "api.json"));
    return symbols.filter((symbol) => symbol.qualified_name === name).map(({ url }) => {
        const [page, anchor] = url.split("#");
        const from = read(site, page).split(anchor ? ` id="${anchor}"` : "<h1")[1].split(/<\/section>|<dt|<h2/)[0];
        return plain(from.match(/<p class="muted">.*Added in.*<\/p>/)?.[0] ?? "");
    });
}

test("each symbol says which release added, changed or deprecated it", () => {
    const site = join(root, "1.10"), [byLitres, byPump] = historyOf(site, "fill");
    assert.match(byLitres, /^Added in 1\.0 or earlier, Changed in 1\.9 \(.*parameter.*\), Deprecated in 1\.10$/);
    assert.equal(byPump, "Added in 1.9");
    for (const name of ["Pump", "Pump::power", "Pond::width", "PIKE"])
        assert.deepEqual(historyOf(site, name), ["Added in 1.9"], name);
    assert.deepEqual(historyOf(site, "Pond"), ["Added in 1.0 or earlier"]);
    assert.deepEqual(historyOf(site, "stock"), ["Added in 1.10"]);
    assert.deepEqual(historyOf(join(root, "1.0"), "fill"), [""]);
});

test("a page lists each release's changes, the newest first", () => {
    const page = plain(read(root, "1.10/api-changes.html").match(/<h2[^]*<footer/)[0]);
    const [newer, older] = page.split("From 1.0 to 1.9");
    assert.match(newer, /Removed[^]*drain \| void drain\(\) \| breaking[^]*Deprecated[^]*fill \| Use a pump\./);
    assert.match(newer, /Added[^]*stock \| void stock\(Fish fish\) \| compatible/);
    assert.match(older, /Was void fill\(int litres\) \| Now void fill\(int litres, bool slowly = true\)/);
});

test("a site by itself takes its history from the files that the settings name", () => {
    const alone = writeProject({ "gantrydoc.ini": "[input]\nhistory = b.json first=a.json 0.5=a.json\n" });
    copyFileSync(join(root, "1.0/api.json"), join(alone, "a.json"));
    copyFileSync(join(root, "1.9/api.json"), join(alone, "b.json"));
    checkOut(alone, "1.10");
    const site = build(alone, "--set", "project.version=2");
    assert.deepEqual(["Pond", "Pump", "stock"].flatMap((name) => historyOf(site, name)),
                     ["Added in 0.5 or earlier", "Added in 1.9", "Added in 2"]);
    assert.throws(() => build(alone, "--set", "input.history=1=gantrydoc.ini"), /gantrydoc\.ini/);
});

test("a fix to an old release, a candidate and a branch don't become the latest", () => {
    publish(project, "1.9", "1.9.1");
    publish(project, "1.0", "2.0-rc1");
    publish(project, "1.0", "main");
    assert.deepEqual(list(), { names: ["main", "2.0-rc1", "1.10", "1.9.1", "1.9", "1.0"], latest: "1.10" });
    assert.equal(read(root, "latest/api.json"), read(root, "1.10/api.json"));
    assert.doesNotMatch(read(root, "1.9.1/api-changes.html"), /1\.10/);
});

test("a release whose folder is deleted goes from the list and from latest", () => {
    rmSync(join(root, "1.10"), { recursive: true });
    publish(project, "1.0", "main");
    assert.equal(list().latest, "1.9.1");
    assert.ok(!existsSync(join(root, "latest/files/water-hpp.html")));
});

test("what would harm a site that is there is refused", () => {
    for (const name of ["latest", "../up", ".", "index.html", "1.0 beta", ""])
        assert.throws(() => publish(project, "1.0", name), /can't name a release/, name);
    assert.throws(() => build(project, "include"), /holds releases/);
    symlinkSync("1.0", join(root, "stable"));
    assert.throws(() => publish(project, "1.9", "stable"), /symbolic link/);

    const own = writeProject({ "site/index.html": "Mine" });
    assert.throws(() => publish(own, "1.0"), /index\.html wasn't written by gantrydoc/);
    assert.equal(read(own, "site/index.html"), "Mine");

    const single = writeProject({ "include/a.h": "int a;\n" });
    build(single, "include");
    assert.throws(() => publish(single, "1.0"), /holds one site/);
});

test("a change of type is told with its types as code", () => {
    const typed = writeProject({ "1.h": "int area(int side);\n", "2.h": "int area(long side);\n" });
    const [site] = ["1", "2"].map((name) => build(typed, `${name}.h`, "--release", name));
    assert.match(read(site, "2/api-changes.html"), /is <code>long<\/code>, and was <code>int<\/code>/);
    assert.match(historyOf(join(site, "2"), "area")[0], /Changed in 2 \(parameter 1 is long, and was int\)/);
});
