// Three releases of a small library in one folder, and a reader who follows its symbols through them.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { checkLinks } from "../check-links.mjs";
import { publish } from "../releases.mjs";
import { PHONE, fileUrl, filesIn, launchBrowser, testsIn, writeProject } from "../support.mjs";

const browser = await launchBrowser();
const inTab = testsIn(browser);
after(() => browser.close());

const project = writeProject({});
const state = (folder) => filesIn(folder).map((path) => join(folder, path))
                                         .map((path) => [path, statSync(path).mtimeMs, readFileSync(path, "utf8")]);
const root = publish(project, "1.0");
publish(project, "1.9");
const before = ["1.0", "1.9"].map((name) => state(join(root, name)));
publish(project, "1.10");

const switchTo = async (tab, name, url) => {
    await tab.getByRole("combobox", { name: "Release" }).selectOption(name);
    await tab.waitForURL(url);
};
const addressed = (tab) => tab.locator(".member:is(:target, :has(> :target))").innerText();

test("adding a release leaves the others untouched, and no link is broken", () => {
    assert.deepEqual(["1.0", "1.9"].map((name) => state(join(root, name))), before);
    assert.deepEqual(checkLinks(root).faults, []);
});

inTab("the switcher stays on a function that gains an overload, a parameter and another header", fileUrl(root), {},
      async ({ tab, visit }) => {
    await visit("1.0/files/pond-hpp.html#fill");
    assert.match(await addressed(tab), /void fill\(int litres\)/);
    await switchTo(tab, "1.9", /1\.9\/files\/pond-hpp\.html#fill-\w+$/);
    assert.match(await addressed(tab), /int litres, bool slowly[^]*Added in 1\.0 or earlier, Changed in 1\.9/);
    await switchTo(tab, "1.10", /1\.10\/files\/water-hpp\.html#fill-\w+$/);
    assert.match(await addressed(tab), /Added in 1\.0 or earlier, Changed in 1\.9 \(.*\), Deprecated in 1\.10/);
    await tab.getByRole("link", { name: "Deprecated in 1.10" }).click();
    assert.equal(await tab.locator(":target").innerText(), "From 1.9 to 1.10");
    await switchTo(tab, "1.0", /1\.0\/index\.html/);
    await tab.getByText("That page is not in 1.0.").waitFor();
});

inTab("a release that lacks the symbol says so, on the nearest page", fileUrl(root), {}, async ({ tab, visit }) => {
    await visit("latest/Pond.html#width");
    await switchTo(tab, "1.0", /1\.0\/Pond\.html/);
    await tab.getByText("Pond::width is not in 1.0.").waitFor();
});

inTab("the root leads to the latest, and only older releases have a banner", fileUrl(root), PHONE,
      async ({ tab, visit }) => {
    await visit("index.html");
    await tab.waitForURL(/latest\/index\.html$/);
    assert.equal(await tab.getByRole("combobox", { name: "Release" }).inputValue(), "1.10");
    assert.equal(await tab.getByRole("note").count(), 0);

    await visit("1.0/files/pond-hpp.html#fill");
    assert.match(await tab.getByRole("note").innerText(), /This is 1\.0, an older release/);
    assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await tab.getByRole("link", { name: "Go to 1.10" }).click();
    await tab.waitForURL(/latest\/files\/water-hpp\.html#fill/);
});

inTab("with no JavaScript, the release's name leads to the list", fileUrl(root), { javaScriptEnabled: false },
      async ({ tab, visit }) => {
    await visit("1.0/Pond.html");
    await tab.getByRole("link", { name: "1.0", exact: true }).click();
    assert.deepEqual(await tab.getByRole("listitem").allInnerTexts(), ["1.10 (latest)", "1.9", "1.0"]);
});
