// Takes pictures of a site's pages, to look over after a change to the theme. The README's is made this way.
//
//     node tests/site/screenshot.mjs SITE FOLDER light|dark|narrow PAGE...

import { join, resolve } from "node:path";
import { fileUrl, launchBrowser, openTab } from "./support.mjs";

const LOOKS = {
    light: { colorScheme: "light" },
    dark: { colorScheme: "dark" },
    narrow: { colorScheme: "light", viewport: { width: 320, height: 900 } },
};

const [site, folder, look, ...pages] = process.argv.slice(2);
if (pages.length === 0 || !Object.hasOwn(LOOKS, look)) {
    console.error("usage: screenshot.mjs SITE FOLDER light|dark|narrow PAGE...");
    process.exit(2);
}
const browser = await launchBrowser();
const { tab, visit, faults } = await openTab(browser, fileUrl(resolve(site)), LOOKS[look]);
for (const page of pages) {
    await visit(page);
    await tab.screenshot({ path: join(folder, `${page.replace(".html", "").replace(/\W/g, "-")}-${look}.png`) });
    if (await tab.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        faults.push(`${page} scrolls sideways`);
}
faults.forEach((fault) => console.error(fault));
await browser.close();
