// Search, the keyboard, themes and buttons in Chromium, from file:// and from `gantrydoc serve`.

import assert from "node:assert/strict";
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { build, copyProject, fileUrl, launchBrowser, serve, testsIn } from "../support.mjs";

const browser = await launchBrowser();
const project = copyProject("geo");
const site = build(project);
const server = await serve(project);
after(() => Promise.all([browser.close(), server.stop()]));

const inTab = testsIn(browser);

async function results(tab, query) {
    await tab.getByRole("combobox").fill(query);
    await tab.getByRole("option").first().waitFor();
    return tab.locator("[role=option] b").allTextContents();
}

const isDark = (tab) => tab.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);

for (const base of [fileUrl(site), server.url]) {
    inTab("search finds substrings, initials, typos and signatures", base, {}, async ({ tab, visit, requests }) => {
        await visit("geo/details/index.html");
        assert.ok(!requests.includes("assets/search-index.js"), "the index loads on first use");
        await tab.keyboard.press("/");
        assert.deepEqual((await results(tab, "checksum")).slice(0, 2).sort(),
                         ["parcel_verify_checksum", "updateRollingChecksum"]);
        assert.equal((await results(tab, "weight"))[0], "PARCEL_MAX_WEIGHT");
        assert.equal((await results(tab, "gSD"))[0], "getShippingDeadline");
        assert.equal((await results(tab, "gsd"))[0], "getShippingDeadline");
        assert.equal((await results(tab, "parcel_dispacth"))[0], "parcel_dispatch");
        assert.deepEqual(await results(tab, "parcel_dispatch"), ["parcel_dispatch", "parcel_dispatch_batch"]);
        assert.deepEqual(await results(tab, "Circle -> Rectangle"), ["bounds"]);
    });

    inTab("the keyboard is enough", base, {}, async ({ tab, visit }) => {
        await visit("geo/Circle.html");
        await tab.keyboard.press("Tab");
        assert.equal(await tab.locator(":focus").textContent(), "Skip to the content");
        await tab.keyboard.press("/");
        await tab.keyboard.press("Escape");
        await tab.getByRole("dialog").waitFor({ state: "hidden" });
        await tab.keyboard.press("/");
        await tab.keyboard.type("parcel_dispatch");
        await tab.getByRole("option").first().waitFor();
        await tab.keyboard.press("ArrowDown");
        await tab.keyboard.press("Enter");
        await tab.waitForURL(`${base}files/parcel-h.html#parcel_dispatch_batch`);
    });

    inTab("dark follows the system, and the switch is remembered", base, { colorScheme: "dark" },
          async ({ tab, visit }) => {
        await visit("index.html");
        assert.equal(await isDark(tab), true);
        await tab.getByRole("button", { name: "light and dark" }).click();
        assert.equal(await isDark(tab), false);
        await tab.reload();
        assert.equal(await isDark(tab), false);
    });

    inTab("with no JavaScript, a phone can read and get around", base,
          { javaScriptEnabled: false, viewport: { width: 320, height: 640 } }, async ({ tab, visit }) => {
        await visit("geo/index.html");
        assert.match(await tab.locator(".example pre").innerText(), /#include <cstdio>/);
        assert.equal(await tab.getByRole("button").count(), 0);
        await tab.getByRole("link", { name: "Menu" }).click();
        await tab.getByRole("navigation", { name: "Site" }).getByRole("link", { name: "Circle" }).click();
        assert.equal(await tab.locator("h1").innerText(), "Class geo::Circle");
    });

    inTab("formulas are typeset", base, {}, async ({ tab, visit }, t) => {
        if (!existsSync(join(site, "assets/katex")))
            return t.skip("libjs-katex is not installed");
        await visit("geo/Circle.html");
        assert.match(await tab.locator(".math .katex-html").innerText(), /π/);
    });
}

inTab("Copy gives an example's whole program, and its hidden lines unfold", server.url,
      { permissions: ["clipboard-read", "clipboard-write"] }, async ({ tab, visit }) => {
    await visit("geo/index.html");
    const example = tab.locator(".example");
    assert.doesNotMatch(await example.locator("pre").innerText(), /cstdio/);
    await example.getByRole("button", { name: "Hidden lines" }).click();
    assert.match(await example.locator("pre").innerText(), /cstdio/);
    await example.getByRole("button", { name: "Copy" }).click();
    await example.getByRole("button", { name: "Copied" }).waitFor();
    assert.match(await tab.evaluate(() => navigator.clipboard.readText()), /#include <cstdio>[^]*int main[^]*printf/);
});

inTab("print leaves out the bars, and is light", fileUrl(site), { colorScheme: "dark" }, async ({ tab, visit }) => {
    await visit("geo/Launcher.html");
    await tab.emulateMedia({ media: "print" });
    assert.equal(await tab.locator(".bar:visible, .side:visible, .contents:visible").count(), 0);
    assert.equal(await isDark(tab), false);
});

inTab("the logo, accent and stylesheet come from the settings", fileUrl(site), {}, async ({ tab, visit }) => {
    await visit("geo/Launcher.html");
    assert.ok(await tab.locator(".brand img").evaluate((image) => image.naturalWidth > 0));
    assert.match(await tab.locator(".bar").evaluate((bar) => getComputedStyle(bar).boxShadow), /217, 72, 15/);
    assert.equal(await tab.locator("pre").first().evaluate((pre) => getComputedStyle(pre).borderRadius), "3px");
});

inTab("a served page reloads after an edit", server.url, {}, async ({ tab, visit }) => {
    await visit("index.html");
    appendFileSync(join(project, "pages/index.md"), "\nA late addition.\n");
    await tab.getByText("A late addition.").waitFor();
});
