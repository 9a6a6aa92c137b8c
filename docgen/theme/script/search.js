// Answers a query. Each way of matching offers entries with a score in points, and the best are the results.
/* global Ranking, passageOf, pastedName, pastedPath, rankByName, rankByPath, rankBySignature, rankByText */
/* exported describe, search */

/**
 * @typedef {object} Result
 * @property {string} name
 * @property {string} scope
 * @property {string} kind
 * @property {string} url
 * @property {string} types
 * @property {string} note That it is deprecated or inherited.
 * @property {string[]} passage Runs of text, of which every second one is a word that was found.
 */

const MOST_RESULTS = 40;
const LONGEST_QUERY = 500;

/** What `kind:` accepts beside the kinds themselves. */
const KIND_FAMILIES = new Map([
    ["type", ["class", "struct", "union", "enum", "alias", "concept"]],
    ["function", ["function", "method", "constructor", "destructor"]],
    ["typedef", ["alias"]],
    ["header", ["file"]],
]);

/**
 * The entries that a `kind:` or `space:` filter leaves.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} filter
 * @param {string} value
 * @returns {Entry[]}
 */
function narrow({ stored }, entries, filter, value) {
    if (filter === "kind") {
        const kinds = KIND_FAMILIES.get(value) ?? [value];
        return entries.filter((entry) => kinds.some((kind) => entry.kind.startsWith(kind)));
    }
    return entries.filter(({ row }) => stored.strings[row[3]].includes(value));
}

/**
 * @param {Index} index
 * @param {string} typed
 * @param {Set<string>} missing Gets the names of the pieces of the text index that a full answer needs.
 * @returns {Hit[]} The best first.
 */
function search(index, typed, missing) {
    let { entries } = index;
    const query = typed.slice(0, LONGEST_QUERY).replace(/(?:^|\s)(kind|space):(?!:)(\w*)/gi, (_, filter, value) => {
        entries = narrow(index, entries, filter.toLowerCase(), value.toLowerCase());
        return "";
    }).trim();
    const ranking = new Ranking(MOST_RESULTS);

    // With no spaces, `a->b` may also be a member.
    if (/(?<!operator\s*)->/.test(query)) {
        rankBySignature(index, entries, query, ranking);
        if (ranking.best.length > 0 || !/\w->\w/.test(query))
            return ranking.finish();
    }

    const path = pastedPath(query);
    if (path)
        rankByPath(index, entries, path, ranking);
    if (ranking.best.length > 0 && /[/\\#]/.test(query))
        return ranking.finish();

    const pasted = pastedName(query);
    rankByName(index, entries, pasted, ranking);
    if (!pasted.isCode || ranking.best.length === 0)
        rankByText(index, entries, query, ranking, missing);
    return ranking.finish();
}

/**
 * What to show for a hit.
 * @param {Index} index
 * @param {Hit} hit
 * @param {Set<string>} missing Gets the name of the piece that has its passage, if that has yet to be fetched.
 * @returns {Result}
 */
function describe({ stored }, { entry, heir, showsTypes, foundWords }, missing) {
    const { strings, scopes } = stored;
    const [name, scope, , labels, , page, storedAnchor, brief, takes, gives] = entry.row;
    const anchor = storedAnchor === 0 ? name : storedAnchor;
    /** @type {(types?: number[]) => string} */
    const spell = (types = []) => types.map((type) => strings[type]).join(", ");

    const notes = [];
    if (strings[labels].includes("deprecated"))
        notes.push("deprecated");
    if (heir !== undefined)
        notes.push(`in ${scopes[heir].replace(/::$/, "")}`);
    if (entry.name !== name && entry.kind !== "page")
        notes.push(`also ${entry.name}`);

    const passage = foundWords ? passageOf(stored.text, entry.position, foundWords, missing) : [];
    return {
        name,
        scope: scopes[scope],
        kind: entry.kind,
        url: strings[page] + (anchor && `#${anchor}`),
        types: showsTypes ? `(${spell(takes)}) → ${spell(gives) || "void"}` : "",
        note: notes.join(", "),
        passage: passage.length > 0 ? passage : [brief],
    };
}
