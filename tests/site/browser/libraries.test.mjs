// The sites of installed libraries, each built with no settings.

import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, fileUrl, isInView, launchBrowser, pagesIn, testsIn, writeProject } from "../support.mjs";

const browser = await launchBrowser();
const inTab = testsIn(browser);
after(() => browser.close());
const toolkit = join(process.env.CUDA_PATH ?? "/usr/local/cuda", "include");

/** Builds the library's site and checks the sizes of its pages. Gives a function that adds a test of the site. */
function library(path) {
    if (!existsSync(path))
        return (name) => test(name, { skip: `${path} is not installed` });
    const site = build(writeProject({}), path, "--format", "html");
    test(`no page of ${path} is over 750 KB`, () => {
        assert.deepEqual(pagesIn(site).filter((page) => statSync(join(site, page)).size > 750_000), []);
    });
    return (name, body) => inTab(name, fileUrl(site), {}, body);
}

const cub = library(join(toolkit, "cccl/cub"));

cub("overloads are numbered across sections, and the bare name leads to the first", async ({ tab, visit }) => {
    await visit("cub/BlockScan.html#ExclusiveSum");
    const headings = tab.getByRole("heading", { name: /^ExclusiveSum / });
    const titles = await headings.allTextContents();
    assert.ok(titles.length >= 6);
    assert.deepEqual(titles, titles.map((_, i) => `ExclusiveSum [${i + 1}/${titles.length}]`));
    assert.ok(await isInView(headings.first()));
});

cub("a deprecation is a notice, and not a macro in the signature", async ({ tab, visit }) => {
    await visit("cub/DeviceReduce.html#ArgMin");
    assert.ok(await tab.locator("[id^=ArgMin].member .callout.caution", { hasText: "Deprecated" }).count() > 0);
    assert.equal(await tab.locator(".signature, .members", { hasText: /DEPRECATED/ }).count(), 0);
});

cub("an unknown command is marked as a gap", async ({ tab, visit }) => {
    await visit("cub/DeviceReduce.html");
    await tab.locator("p > .gap", { hasText: "@cdp_class{DeviceReduce}" }).first().waitFor();
    await tab.locator("li > .gap", { hasText: "@devicestorage" }).first().waitFor();
});

cub("a method links to the lines of other examples that call it", async ({ tab, visit }) => {
    await visit("cub/BlockScan.html#ExclusiveSum");
    await tab.locator(".member:has(> :target) .usage a").first().click();
    await tab.locator(".example :target", { hasText: ".ExclusiveSum(" }).waitFor();
});

cub("“more…” in the menu leads to the specialisations", async ({ tab, visit }) => {
    await visit("cub/CubVector.html");
    await tab.locator(".side [aria-current] + ul").getByRole("link", { name: "more…" }).click();
    assert.ok(await isInView(tab.getByRole("heading", { name: "Specialisations" })));
    const listed = tab.locator("#list-specialisations + table").getByRole("link", { name: "CubVector<" });
    assert.ok(await listed.count() > 36);
});

const eigen = library("/usr/include/eigen3/Eigen/Core");

eigen("an anchor of a namespace that is split leads to its part", async ({ tab, visit }) => {
    await visit("Eigen/internal/index.html#pstore");
    await tab.waitForURL(/index--part-\d+\.html#pstore$/);
    assert.ok(await isInView(tab.getByRole("heading", { name: "pstore", exact: true })));
});

eigen("a class names the header that users can include", async ({ tab, visit }) => {
    await visit("Eigen/Matrix.html");
    assert.equal(await tab.locator(".tags .include").innerText(), "#include <Eigen/Core>");
});

eigen("a method links to its definition too", async ({ tab, visit }) => {
    await visit("Eigen/DenseBase.html#transpose");
    await tab.locator(".member:has(> :target)").getByRole("link", { name: "Definition" }).click();
    await tab.locator(".source :target", { hasText: "DenseBase<Derived>::transpose()" }).waitFor();
});

const libgit2 = library("/usr/include/git2");

libgit2("a type's makers come before its deprecated sections", async ({ tab, visit }) => {
    await visit("git_repository.html");
    assert.equal(await tab.locator("h2").first().innerText(), "Functions that make one");
    assert.ok(await tab.locator(".signature", { hasText: "size_t" }).count() > 0);
    assert.equal(await tab.getByRole("link", { name: "size_t", exact: true }).count(), 0);
});

libgit2("the index goes by the letter after the prefix", async ({ tab, visit }) => {
    await visit("symbols--G.html");
    assert.ok(await tab.locator(".columns li").count() < 100);
    await tab.getByRole("link", { name: "T", exact: true }).click();
    await tab.getByRole("link", { name: "git_tree_lookup", exact: true }).waitFor();
    await tab.getByRole("link", { name: "GIT_TREE_UPDATE_REMOVE", exact: true }).waitFor();
});

const driver = library(join(toolkit, "cuda.h"));

driver("any line of a source that is split can be addressed", async ({ tab, visit }) => {
    await visit("source/cuda-h.html#L20001");
    await tab.waitForURL(/--part-\d+\.html#L20001$/);
    assert.ok(await isInView(tab.locator("#L20001")));
});

driver("the deprecated list says what it covers, and leaves no reason empty", async ({ tab, visit }) => {
    await visit("deprecated.html");
    await tab.getByText("marks as deprecated").waitFor();
    assert.equal(await tab.locator("td:empty").count(), 0);
});
