// What an author sees in the browser while `gantrydoc serve` runs.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, openTab, serve, writeProject } from "../support.mjs";

const browser = await launchBrowser();
const project = writeProject({ "gantrydoc.ini": "[project]\n", "box.h": "struct box { int count; };\n" });
const server = await serve(project);
after(() => Promise.all([browser.close(), server.stop()]));
const { tab, visit } = await openTab(browser, server.url);
const save = (path, text) => writeFileSync(join(project, path), text);

test("a page that an edit has removed comes back with the next", async () => {
    await visit("box.html");
    save("box.h", "struct bxo { int count; };\n");
    await tab.getByRole("heading", { name: "no such page" }).waitFor();
    save("box.h", "struct box { int count; };\n");
    await tab.getByRole("heading", { name: "Struct box" }).waitFor();
});

test("broken settings show in the page, with their line, as text", async () => {
    save("gantrydoc.ini", '[project]\n\nname "><b>Orchard\n');
    await tab.getByRole("alert").filter({ hasText: /gantrydoc\.ini:3: .*name "><b>Orchard/ }).waitFor();
    await tab.getByRole("heading", { name: "Struct box" }).waitFor();
});

test("a file that the settings name is waited for", async () => {
    save("gantrydoc.ini", "[input]\nhome = welcome.md\n");
    await visit("index.html");
    await tab.getByRole("alert").filter({ hasText: "welcome.md" }).waitFor();
    save("welcome.md", "# Come in\n");
    await tab.getByRole("heading", { name: "Come in" }).waitFor();
    await tab.getByRole("alert").waitFor({ state: "detached" });
});
