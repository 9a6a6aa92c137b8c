// Searches a built site with the theme's own scripts, but no browser.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { here } from "./support.mjs";

const scriptFolder = join(here, "../../docgen/theme/script");
const scripts = readdirSync(scriptFolder).filter((name) => /^(match|search(?!-dialog))/.test(name))
    .map((name) => readFileSync(join(scriptFolder, name), "utf8")).join("\n");
const theme = new Function(`${scripts}\nreturn { describe, openIndex, search, slipCounter };`)();

export function openSearcher(site) {
    const read = (path) => readFileSync(join(site, "assets", path), "utf8");
    const stored = new Function(`${read("search-index.js")}\nreturn gantrydocSearchIndex;`)();
    const index = theme.openIndex(stored);
    const fetched = [];

    /** Calls `attempt` until it asks for no more pieces. */
    function withPieces(attempt) {
        const missing = new Set();
        const answer = attempt(missing);
        for (const name of missing) {
            new Function("gantrydocSearchIndex", read(`search/${name}.js`))(stored);
            fetched.push(name);
        }
        return missing.size > 0 ? withPieces(attempt) : answer;
    }

    const results = (query) => withPieces((missing) => theme.search(index, query, missing))
        .map((hit) => withPieces((missing) => theme.describe(index, hit, missing)));
    return { results, fetched, wordPieceCount: stored.text.firstWords.length, slipCounter: theme.slipCounter };
}
