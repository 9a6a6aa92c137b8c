// Checks a built site: every link, script, stylesheet and image leads to a file in it, every anchor exists, nothing is
// loaded from elsewhere, and no two files differ only in letter case. It needs only Node.
//
//     node tests/site/check-links.mjs build/docs

import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { filesIn, unescapeHtml } from "./support.mjs";

const MOST_SHOWN = 50;
const isRemote = (url) => /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i.test(url);

/** A page's ids, and its addresses with whether the browser loads each by itself. */
function readPage(path) {
    const ids = [], links = new Map();
    for (const [, tag, attributes] of readFileSync(path, "utf8").matchAll(/<([a-z]\w*)( [^>]*)>/g)) {
        for (const [, name, value] of attributes.matchAll(/ ([\w-]+)="([^"]*)"/g)) {
            if (name === "id")
                ids.push(unescapeHtml(value));
            else if (name === "href" || name === "src")
                links.set(unescapeHtml(value), links.get(unescapeHtml(value)) || tag !== "a");
        }
    }
    return { ids: new Set(ids), repeatsId: new Set(ids).size < ids.length, links };
}

/** The URLs that api.json and the search index give, as if they were links on a page at the root. */
function readData(site, file) {
    const text = readFileSync(join(site, file), "utf8");
    const data = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
    const urls = data.symbols?.map((symbol) => symbol.url) ??
                 data.rows.map((row) => `${data.strings[row[5]]}#${row[6] === 0 ? row[0] : row[6]}`);
    return new Map(urls.filter(Boolean).map((url) => [url, false]));
}

/** Returns the number of pages, and a line for each fault. */
export function checkLinks(site) {
    const files = new Set(filesIn(site));
    const pages = new Map([...files].filter((file) => file.endsWith(".html"))
                                    .map((file) => [file, readPage(join(site, file))]));
    const faults = [];

    // The first part of a split page forwards to each anchor that its list names, if the part really has it.
    for (const list of [...files].filter((file) => file.endsWith("--anchors.js"))) {
        const first = pages.get(list.replace("--anchors.js", ".html"));
        for (const { url, anchors } of JSON.parse(readFileSync(join(site, list), "utf8").match(/\[.*\]/)[0])) {
            const part = posix.join(posix.dirname(list), url);
            faults.push(...anchors.filter((id) => !pages.get(part)?.ids.has(id)).map((id) => `${part}: lacks #${id}`));
            anchors.forEach((id) => first.ids.add(id));
        }
    }

    function check(from, base, links) {
        for (const [url, isLoaded] of links) {
            const [path, anchor] = url.split(/#(.*)/s).map((part) => (isRemote(url) ? part : decodeURIComponent(part)));
            const target = path ? posix.join(posix.dirname(base), path) : base;
            if (isRemote(url) && isLoaded)
                faults.push(`${from}: loads ${url} from elsewhere`);
            else if (!isRemote(url) && !files.has(target))
                faults.push(`${from}: ${url} leads to no file`);
            else if (!isRemote(url) && anchor && pages.get(target)?.ids.has(anchor) === false)
                faults.push(`${from}: ${url} leads to no anchor`);
        }
    }

    for (const [file, { links, repeatsId }] of pages) {
        check(file, file, links);
        if (repeatsId)
            faults.push(`${file}: has an id twice`);
    }
    for (const file of ["api.json", "assets/search-index.js"].filter((name) => files.has(name)))
        check(file, "index.html", readData(site, file));

    const byLowerCase = new Map();
    for (const file of files) {
        if (byLowerCase.has(file.toLowerCase()))
            faults.push(`${file}: differs only in case from ${byLowerCase.get(file.toLowerCase())}`);
        byLowerCase.set(file.toLowerCase(), file);
    }
    return { pageCount: pages.size, faults };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
    const site = process.argv[2];
    if (!site || !existsSync(join(site, "index.html"))) {
        console.error("usage: check-links.mjs SITE, a folder with an index.html");
        process.exit(2);
    }
    const { pageCount, faults } = checkLinks(site);
    faults.slice(0, MOST_SHOWN).forEach((fault) => console.error(fault));
    console.log(`${site}: ${pageCount} pages, ${faults.length} faults`);
    process.exitCode = faults.length > 0 ? 1 : 0;
}
