// The search dialog in Chromium, when the index is slow, fails or is asked for by a link.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { build, copyProject, fileUrl, launchBrowser, openTab, serve } from "../support.mjs";

const browser = await launchBrowser();
const project = copyProject("geo");
const files = fileUrl(build(project));
const server = await serve(project);
after(() => Promise.all([browser.close(), server.stop()]));

async function open(t, base, options) {
    const session = await openTab(browser, base, options);
    t.after(() => session.tab.context().close());
    return session;
}

test("?search= opens with the results as links, and shows the passage, from a file", async (t) => {
    const { tab, visit, faults, requests } = await open(t, files);
    await visit("geo/Circle.html");
    assert.deepEqual(requests.filter((path) => path.includes("search")), []);
    await visit("geo/Circle.html?search=edge+lengths");
    const first = tab.locator("a[role=option]").first();
    await first.locator("mark").first().waitFor();
    assert.deepEqual(await first.locator("mark").allTextContents(), ["length", "edge"]);
    await first.click();
    await tab.waitForURL(`${files}geo/Circle.html#circumference`);
    assert.deepEqual(faults, []);
});

test("Enter before the index has come opens the first result when it has", async (t) => {
    const { tab, visit } = await open(t, server.url);
    const held = new Promise((resolve) => tab.route("**/search-index.js", resolve));
    await visit("index.html");
    await tab.keyboard.press("/");
    await tab.keyboard.type("circumference");
    await tab.keyboard.press("Enter");
    await (await held).continue();
    await tab.waitForURL(`${server.url}geo/Circle.html#circumference`);
});

for (const part of ["search-index.js", "search/words-0.js"]) {
    test(`opening the search again retries ${part}`, async (t) => {
        const { tab, visit } = await open(t, server.url);
        await tab.route(`**/${part}`, (route) => route.abort(), { times: 1 });
        await visit("index.html?search=edge+lengths");
        await tab.getByText("could not be loaded").waitFor();
        await tab.keyboard.press("Escape");
        await tab.keyboard.press("/");
        await tab.getByRole("option", { name: "circumference" }).waitFor();
    });
}

test("on a phone, a button closes it", async (t) => {
    const { tab, visit } = await open(t, files, { viewport: { width: 320, height: 600 }, hasTouch: true });
    await visit("index.html?search=circle");
    await tab.getByRole("button", { name: "Close" }).tap();
    await tab.getByRole("dialog").waitFor({ state: "hidden" });
});
