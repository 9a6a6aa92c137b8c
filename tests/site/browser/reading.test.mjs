// Finding one's way in a page: the contents, the keyboard, Back, copying, filters, phones and paper.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { PHONE, build, fileUrl, isInView, launchBrowser, serve, testsIn, writeProject } from "../support.mjs";

const range = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join("");
const LONG_CALL = `grid.resize(${range(30, (i) => `${i} + `)}1); // the end`;
const example = (marks, line) => `/// \`\`\`cpp ${marks}\n/// int hidden = 0; // hide\n/// ${line}\n/// \`\`\`\n`;
const project = writeProject({
    "gantrydoc.ini": "[input]\npages = guide.md\n",
    "guide.md": "# Guide\n\n```sh\nc++ -I include --a-very-long-option --and-another-one main.cpp\n```\n\n" +
                `| Number | Square |\n| --- | --- |\n${range(120, (i) => `| ${i} | ${i * i} |\n`)}`,
    "grid.hpp": "namespace rectangular_geometry {\n/// A grid.\nstruct RectangularGridWithHaloCells {\n" +
        `${example("no_run", `RectangularGridWithHaloCells grid; ${LONG_CALL}`)}void resize(int rows);\n` +
        range(12, (i) => `${example(i === 9 ? 'ignore="needs a licence"' : "", "hidden++;")}void step${i}();\n`) +
        range(5, (i) => `/// Fills it.\nvoid fill(${range(i, () => "int, ")}long);\n`) +
        "/// Swaps.\nvoid exchange_halo_cells_with_all_neighbouring_grids(RectangularGridWithHaloCells *others);\n" +
        "int almost_last;\nint last;\n};\n}\n",
});
const GRID = "rectangular_geometry/RectangularGridWithHaloCells.html";
const site = build(project), files = fileUrl(site);
const browser = await launchBrowser({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
const server = await serve(project);
const inTab = testsIn(browser);
after(() => Promise.all([browser.close(), server.stop()]));

const contents = (tab) => tab.getByRole("navigation", { name: "On this page" });
const expectMarked = (tab, name) => tab.locator(".contents [aria-current]").and(tab.getByText(name, { exact: true }))
                                       .waitFor({ state: "attached", timeout: 10_000 });
const scrollY = (tab) => tab.evaluate(() => window.scrollY);

inTab("the contents mark the section in view", files, {}, async ({ tab, visit }) => {
    await visit(GRID);
    for (const name of ["last", "almost_last", "step3"]) {
        await contents(tab).getByRole("link", { name, exact: true }).click();
        await expectMarked(tab, name);
    }
    await tab.evaluate(() => scrollBy(0, -100));
    await expectMarked(tab, "step2");
    await visit("index.html");
    await visit(`${GRID}#fill`);
    await tab.getByRole("link", { name: "fill [4/5]" }).click();
    await tab.reload();
    await expectMarked(tab, "fill");
});

inTab("Back keeps the theme, also out of the back/forward cache", server.url, {}, async ({ tab, visit }) => {
    await visit("index.html");
    await tab.evaluate(() => addEventListener("pageshow", ({ persisted }) => setTimeout(() => {
        localStorage.setItem("seen", `${persisted} ${getComputedStyle(document.documentElement).colorScheme}`);
    })));
    await visit(GRID);
    await tab.getByRole("button", { name: "light and dark" }).click();
    await tab.evaluate(() => void setTimeout(() => history.back()));
    // Playwright loses a page that comes out of that cache, so another tab reads what it saw.
    const other = await tab.context().newPage();
    await other.goto(`${server.url}api.schema.json`);
    assert.equal(await (await other.waitForFunction(() => localStorage.getItem("seen"))).jsonValue(), "true dark");
});

inTab("the keyboard skips to the sidebar, and the bar doesn't scroll the page", files, {}, async ({ tab, visit }) => {
    await visit(GRID);
    await tab.evaluate(() => scrollTo(0, 1500));
    for (let presses = 0; presses < 5; presses++) {
        await tab.keyboard.press("Tab");
        assert.equal(await tab.locator(".bar :focus").count(), 1);
    }
    assert.equal(await scrollY(tab), 1500);
    await tab.getByRole("link", { name: "Skip to the sidebar" }).press("Enter");
    await tab.keyboard.press("Tab");
    assert.equal(await tab.locator(".side :focus").textContent(), "Home");
    assert.equal(await scrollY(tab), 1500);
});

const PLAIN_HTTP = "http://docs.example/";
inTab("Copy works by plain http, and else shows the whole program", PLAIN_HTTP, {}, async ({ tab, visit }) => {
    await tab.route(`${PLAIN_HTTP}**`,
                    (route) => route.fulfill({ path: join(site, new URL(route.request().url()).pathname) }));
    await visit(GRID);
    assert.equal(await tab.evaluate(() => "clipboard" in navigator), false);
    await tab.locator("#resize").getByRole("button", { name: "Copy" }).click();
    await tab.getByRole("button", { name: "Copied" }).waitFor();
    await tab.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
    await tab.keyboard.press("Control+V");
    assert.match(await tab.locator("body > textarea").inputValue(), /^#include .grid.hpp[^]*int main[^]*the end/);

    await tab.evaluate(() => (document.execCommand = () => false));
    await tab.locator("#step1").getByRole("button", { name: "Copy" }).click();
    assert.match(await tab.getByRole("textbox", { name: "Text to copy" }).inputValue(), /int main[^]*hidden\+\+/);
});

inTab("an example needs no sideways scroll at 1,280 px", files, { viewport: { width: 1280, height: 800 } },
      async ({ tab, visit }) => {
    await visit(GRID);
    assert.ok(await tab.locator("#resize .example pre").evaluate((pre) => pre.scrollWidth <= pre.clientWidth));
});

inTab("the list of examples has a filter, and gives reasons", files, {}, async ({ tab, visit }) => {
    await visit("examples.html");
    const rows = tab.locator("table").last().locator("tbody tr:visible");
    assert.equal(await rows.count(), 13);
    await tab.getByRole("searchbox", { name: "Filter" }).fill("LICENCE");
    assert.match(await rows.innerText(), /step9[^]*Not tested\s+needs a licence/);
});

inTab("on a phone, Menu and “On this page” open over the page, and close", files, PHONE, async ({ tab, visit }) => {
    await visit(GRID);
    await tab.evaluate(() => scrollTo(0, 900));
    const home = tab.getByRole("link", { name: "Home" });
    await tab.getByRole("link", { name: "Menu" }).tap();
    assert.ok(await isInView(home));
    await tab.getByRole("link", { name: "Menu" }).tap();
    assert.equal(await home.count(), 0);
    assert.equal(await scrollY(tab), 900);

    await tab.getByRole("button", { name: "On this page" }).tap();
    await contents(tab).getByRole("link", { name: "step7" }).tap();
    await expectMarked(tab, "step7");
    assert.ok(await isInView(tab.locator("#step7")));
});

inTab("on a phone, names break only between their words", files, PHONE, async ({ tab, visit }) => {
    for (const page of [GRID, "classes.html", "symbols.html"]) {
        await visit(page);
        const broken = await tab.evaluate(() => {
            const words = [], walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
            for (let node; (node = walker.nextNode());) {
                for (const { 0: word, index } of node.data.matchAll(/[A-Z]?[a-z]+/g)) {
                    const span = new Range();
                    span.setStart(node, index);
                    span.setEnd(node, index + word.length);
                    if (new Set([...span.getClientRects()].map(({ top }) => top)).size > 1)
                        words.push(word);
                }
            }
            return words;
        });
        assert.deepEqual(broken, [], page);
    }
});

inTab("on a phone, Copy covers no code", files, PHONE, async ({ tab, visit }) => {
    await visit("manual/guide.html");
    const [button, code] = await Promise.all([".copy", ".block code"].map((name) => tab.locator(name).boundingBox()));
    assert.ok(button.y + button.height <= code.y);
});

inTab("on paper, lines wrap, folds show and a table's head repeats", files, { viewport: { width: 600, height: 800 } },
      async ({ tab, visit }) => {
    await tab.emulateMedia({ media: "print" });
    await visit("source/grid-hpp.html");
    assert.ok(await tab.locator(".source").evaluate((pre) => pre.scrollWidth <= pre.clientWidth));
    await visit(GRID);
    const fold = tab.locator("#resize .folded");
    assert.ok(await fold.isVisible());
    assert.match(await fold.evaluate((line) => getComputedStyle(line, "::before").content), /hidden lines/);
    for (const page of ["manual/guide.html", "examples.html"]) {
        await visit(page);
        const styles = await tab.locator("thead").last().evaluate(
            (head) => [getComputedStyle(head).display, getComputedStyle(head.closest(".scroll")).overflowX]);
        assert.deepEqual(styles, ["table-header-group", "visible"], page);
    }
});
