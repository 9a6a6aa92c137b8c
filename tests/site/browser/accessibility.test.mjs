// Each kind of page: no violation that axe-core can find, light or dark, and no sideways scroll at 320 px.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { publish } from "../releases.mjs";
import { build, copyProject, fileUrl, launchBrowser, openTab, serve, writeProject } from "../support.mjs";

const browser = await launchBrowser();
const { source: axeSource } = createRequire(import.meta.url)("axe-core");
const project = copyProject("geo");
const server = await serve(project);
after(() => Promise.all([browser.close(), server.stop()]));

const pages = [
    "index", "manual/guide", "geo/Launcher", "geo/Circle", "geo/index", "geo/details/index", "uses/geo/Circle",
    "groups/shapes", "files/geo--folder", "files/parcel-h", "source/geo/shapes-hpp", "groups", "namespaces", "classes",
    "classes/tree", "examples", "deprecated", "coverage", "symbols", "help",
];

async function violations(tab) {
    await tab.evaluate(axeSource);
    const report = await tab.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
    return report.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${tab.url()}: ${id}: ${html}`));
}

const settings = [
    ["light and wide, from a file", fileUrl(build(project)), { colorScheme: "light" }],
    ["dark and 320 px wide, served", server.url, { colorScheme: "dark", viewport: { width: 320, height: 640 } }],
];
for (const [name, base, options] of settings) {
    test(name, async () => {
        const { tab, visit, faults } = await openTab(browser, base, options);
        for (const page of pages) {
            await visit(`${page}.html`);
            faults.push(...await violations(tab));
            if (await tab.evaluate(() => document.documentElement.scrollWidth > innerWidth))
                faults.push(`${page} scrolls sideways`);
        }
        await tab.keyboard.press("/");
        await tab.keyboard.type("a");
        await tab.getByRole("option").first().waitFor();
        faults.push(...await violations(tab));
        assert.deepEqual(faults, []);
    });
}

test("a folder of releases, and the sidebars when they are open on a phone", async () => {
    const pond = writeProject({});
    const [root] = ["1.0", "1.9", "1.10"].map((release) => publish(pond, release));
    const { tab, visit, faults } = await openTab(browser, fileUrl(root), { viewport: { width: 320, height: 640 } });
    await visit("1.9/api-changes.html");
    await tab.getByRole("note").waitFor();
    for (const control of [".contents > button", ".bar .menu"]) {
        await tab.locator(control).click();
        faults.push(...await violations(tab));
    }
    assert.deepEqual(faults, []);
});
