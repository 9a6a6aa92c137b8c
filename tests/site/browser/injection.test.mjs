// Script in a comment, a name, a title, a link or a setting stays text. inputs/hostile has one in each such place.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, copyProject, fileUrl, launchBrowser, openTab, pagesIn } from "../support.mjs";

const browser = await launchBrowser();
after(() => browser.close());
const project = copyProject("hostile");
writeFileSync(join(project, "include/<img src=x onerror=injected=1>.h"), "/** In a file's name. */\nint named;\n");
const site = build(project);
const { tab, visit, faults } = await openTab(browser, fileUrl(site));

/** Whatever in the page could run a script, or lead to one. */
const dangers = () => tab.evaluate(() => [...document.querySelectorAll("*")].filter((element) =>
    element.matches("script:not([src*='assets/']), iframe, object, embed, img, svg:not(.katex *)") ||
    element.getAttributeNames().some((name) => name.startsWith("on")) ||
    (element.matches("a[href]") && !["file:", "https:"].includes(element.protocol)),
).map((element) => element.outerHTML).concat(window.injected ?? []));

test("no page has a script, a handler or a link that the input put there", async () => {
    let text = "";
    for (const page of pagesIn(site)) {
        await visit(page);
        assert.deepEqual(await dangers(), [], page);
        text += await tab.locator("body").innerText();
    }
    for (const place of ["name", "footer", "group title", "brief", "parameter", "default", "example", "reason", "page"])
        assert.ok(text.includes(`<script>window.injected = '${place}'</script>`), `the ${place} is shown as text`);
    assert.deepEqual(faults, []);
});

test("nor do the results of a search", async () => {
    await visit("index.html");
    await tab.keyboard.press("/");
    for (const query of ["script", "greet", "<img src=x", "char ->"]) {
        await tab.getByRole("combobox").fill(query);
        await tab.getByRole("option").first().waitFor();
        assert.deepEqual(await dangers(), [], query);
    }
    assert.deepEqual(faults, []);
});
