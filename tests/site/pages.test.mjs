// Whole pages, against the text in expected/. To write that text anew:
//
//     UPDATE_EXPECTED=1 node tests/site/pages.test.mjs

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, copyProject, here, unescapeHtml } from "./support.mjs";

const site = build(copyProject("geo"));

/** A page's content as text: a link is [text], a label is (text), and a bar stands between a table's cells. */
function asText(html) {
    const rules = [
        [/^[^]*<main[^>]*>|<footer>[^]*$/g, ""],
        [/<a class="(?:self|onward)"[^>]*>(.*?)<\/a>/g, "$1"],
        [/<a [^>]*>(.*?)<\/a>/g, "[$1]"],
        [/<span class="label[^>]*>(.*?)<\/span>/g, "($1)"],
        [/<h(\d)[^>]*>/g, (_, level) => `\n${"#".repeat(level)} `],
        [/<\/li>\n(?=<li>)/g, " · "],
        [/<code class="template">(.*?)<\/code>/g, "$1 "],
        [/<div class="brief">(.*?)<\/div>\n/g, " -- $1"],
        [/<\/t[dh]>(?=<t[dh])|<\/dt>/g, " | "],
        [/<\/pre>|(?=<div class="prose">)/g, "\n"],
        [/(?<=<\/span>)<ul>/g, " { "],
        [/<\/li>\n<\/ul>\n(?=<\/li>)/g, " }"],
        [/<\/(?:div|section|table|thead|tbody|dl|nav|ol|ul)>\n|<[^>]*>/g, ""],
        [/ +$/gm, ""],
        [/\n{3,}/g, "\n\n"],
    ];
    return unescapeHtml(rules.reduce((text, [pattern, result]) => text.replace(pattern, result), html));
}

const pages = {
    "a class with eight constructors": ["geo/Launcher.html", "class.txt"],
    "a namespace of details": ["geo/details/index.html", "namespace.txt"],
    "a derived class with a section": ["geo/Circle.html", "derived.txt"],
    "the uses of a type": ["uses/geo/Circle.html", "uses.txt"],
    "a package": ["files/geo--folder.html", "package.txt"],
    "a manual page that embeds the reference": ["manual/guide.html", "manual.txt"],
    "the class tree": ["classes/tree.html", "tree.txt"],
};

for (const [name, [page, file]] of Object.entries(pages)) {
    test(name, () => {
        const text = asText(readFileSync(join(site, page), "utf8"));
        if (process.env.UPDATE_EXPECTED)
            writeFileSync(join(here, "expected", file), text);
        assert.equal(text, readFileSync(join(here, "expected", file), "utf8"));
    });
}
