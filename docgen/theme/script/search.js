// Answers a query from the search index, which output/html/search.c writes.
/* global Fit, exactFit, initialsOf, letterMask, typoCounter */
/* exported openIndex, search */

/**
 * One symbol as it is stored: name, scope, kind, spaces, standing, page, anchor, brief, and for a function the types
 * that it takes and gives. A number is a position in `strings`, but for the standing. An anchor of 0 is the name.
 * @typedef {[string, number, number, number, number, number, string | 0, string, number[]?, number[]?]} Row
 * @typedef {{strings: string[], rows: Row[]}} StoredIndex
 *
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} lower
 * @property {string} initials
 * @property {number} mask
 * @property {number} scope
 * @property {number} tieBreak Orders entries that fit equally well; less is better.
 * @property {Row} row
 *
 * @typedef {{strings: string[], lowerStrings: string[], entries: Entry[], prominent: Entry[]}} Index
 * @typedef {{name: string, scope: string, kind: string, url: string, brief: string, types: string}} Result
 */

const MOST_RESULTS = 40;
const ENOUGH_WITHOUT_TYPOS = 5;
const LONGEST_TYPO_WORD = 32;
/** The standing of what is in a `detail` namespace, which comes after everything else that fits. */
const STANDING_DETAIL = 3;
const FIT_STEP = 1 << 12;

/** What `kind:` accepts beside the kinds themselves. */
const KIND_FAMILIES = new Map([
    ["type", ["class", "struct", "union", "enum", "alias", "concept"]],
    ["function", ["function", "method", "constructor", "destructor"]],
    ["typedef", ["alias"]],
    ["header", ["file"]],
]);

/**
 * @param {StoredIndex} stored
 * @returns {Index}
 */
function openIndex({ strings, rows }) {
    const entries = rows.map((row) => {
        const [name, scope, , , standing] = row;
        const lower = name.toLowerCase();
        const tieBreak = standing === STANDING_DETAIL ? FIT_STEP * Fit.NONE : standing * 8;
        return { name, lower, initials: initialsOf(name), mask: letterMask(lower), scope, row,
                 tieBreak: tieBreak + Math.min(name.length, 999) + Math.min(strings[scope].length, 99) / 100 };
    });
    const prominent = entries.filter(({ row }) => strings[row[2]] !== "constructor");
    return { strings, lowerStrings: strings.map((text) => text.toLowerCase()), entries, prominent };
}

/** The best few of the entries that it is offered. */
class Ranking {
    /** @param {boolean} mergeOverloads */
    constructor(mergeOverloads) {
        /** @type {{entry: Entry, score: number}[]} */
        this.best = [];
        this.mergeOverloads = mergeOverloads;
    }

    /**
     * @param {Entry} entry
     * @param {number} fit
     */
    offer(entry, fit) {
        const { best } = this;
        const score = fit * FIT_STEP + entry.tieBreak;
        if (best.length === MOST_RESULTS && score >= best[MOST_RESULTS - 1].score)
            return;
        if (this.mergeOverloads && best.some((other) => other.entry.name === entry.name &&
                                             other.entry.scope === entry.scope && other.entry.row[2] === entry.row[2]))
            return;
        const worse = best.findIndex((other) => other.score > score);
        best.splice(worse < 0 ? best.length : worse, 0, { entry, score });
        best.length = Math.min(best.length, MOST_RESULTS);
    }
}

/**
 * The entries that a `kind:` or `space:` filter leaves.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} filter
 * @param {string} value
 * @returns {Entry[]}
 */
function narrow({ strings }, entries, filter, value) {
    if (filter === "kind") {
        const kinds = KIND_FAMILIES.get(value) ?? [value];
        return entries.filter(({ row }) => kinds.some((kind) => strings[row[2]].startsWith(kind)));
    }
    return entries.filter(({ row }) => strings[row[3]].includes(value));
}

/**
 * @param {Ranking} ranking
 * @param {Entry[]} entries Those that did not fit as the word is spelt.
 * @param {string} word
 */
function offerNearMisses(ranking, entries, word) {
    const start = word.slice(0, LONGEST_TYPO_WORD);
    const allowed = start.length < 8 ? 1 : 2;
    const mask = letterMask(start);
    const countTypos = typoCounter(start);
    for (const entry of entries) {
        let missing = mask & ~entry.mask;
        for (let i = 0; i < allowed; i++)
            missing &= missing - 1;
        if (missing !== 0 || entry.lower.length < start.length - allowed)
            continue;
        const typos = countTypos(entry.lower);
        if (typos <= allowed && exactFit(word, word, entry) === Fit.NONE)
            ranking.offer(entry, Fit.TYPO + typos);
    }
}

/**
 * Ranks by the query's last word. Each word before it must be in the name or the scope: `buffer slice`, `geo::Grid`.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} query
 * @returns {Ranking}
 */
function rankByName(index, entries, query) {
    const { lowerStrings } = index;
    const words = query.replace(/(?<!operator\s*)\(\)$/, "").replace(/\boperator\s+(?=\W)/, "operator").split(/::|\s+/);
    const typed = words.pop() ?? "";
    for (const word of words.map((text) => text.toLowerCase()))
        entries = entries.filter((entry) => entry.lower.includes(word) || lowerStrings[entry.scope].includes(word));

    // Unless the query narrows the search, a class stands for its constructors.
    if (entries === index.entries)
        entries = index.prominent;

    const ranking = new Ranking(true);
    const lower = typed.toLowerCase();
    const mask = letterMask(lower);
    for (const entry of entries) {
        const fit = (mask & ~entry.mask) === 0 ? exactFit(typed, lower, entry) : Fit.NONE;
        if (fit !== Fit.NONE)
            ranking.offer(entry, fit);
    }
    if (ranking.best.length < ENOUGH_WITHOUT_TYPOS && lower.length >= 4)
        offerNearMisses(ranking, entries, lower);
    return ranking;
}

/**
 * For each type in a list such as `const char *, size_t`, how it fits each string of the index.
 * @param {Index} index
 * @param {string} list
 * @returns {((type: number) => number)[]} Each gives 0 for whole words, 1 for a part of one, and Infinity otherwise.
 */
function typeMatchers({ lowerStrings }, list) {
    const types = list.toLowerCase().split(",").map((type) => type.match(/\w+/g) ?? []);
    return types.filter((words) => words.length > 0).map((words) => {
        const whole = words.map((word) => new RegExp(`\\b${word}\\b`));
        const known = new Float32Array(lowerStrings.length).fill(-1);
        return (type) => {
            const text = lowerStrings[type];
            if (known[type] < 0 && !words.every((word) => text.includes(word)))
                known[type] = Infinity;
            else if (known[type] < 0)
                known[type] = whole.every((word) => word.test(text)) ? 0 : 1;
            return known[type];
        };
    });
}

/**
 * How well each of the wanted types finds a type of its own among those present; less is better.
 * @param {((type: number) => number)[]} wanted
 * @param {number[]} present
 * @returns {number}
 */
function typesFit(wanted, present) {
    let total = 0, taken = 0;
    for (const fitOf of wanted) {
        let best = Infinity, chosen = 0;
        for (let i = 0; i < present.length; i++) {
            const fit = taken & (1 << i) ? Infinity : fitOf(present[i]);
            if (fit < best) {
                best = fit;
                chosen = 1 << i;
            }
        }
        total += best;
        taken |= chosen;
    }
    return total;
}

/**
 * Ranks the functions that take the types before the arrow, in any order, and give the ones after it.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} query
 * @returns {Ranking}
 */
function rankBySignature(index, entries, query) {
    const [takes, gives] = query.split("->").map((list) => typeMatchers(index, list));
    const ranking = new Ranking(false);
    for (const entry of entries) {
        const taken = entry.row[8], given = entry.row[9];
        const fit = taken && given ? typesFit(takes, taken) + typesFit(gives, given) : Infinity;
        if (fit !== Infinity)
            ranking.offer(entry, fit);
    }
    return ranking;
}

/**
 * @param {Index} index
 * @param {string} query
 * @returns {Result[]} The best first.
 */
function search(index, query) {
    const { strings } = index;
    let { entries } = index;
    const words = query.replace(/(?:^|\s)(kind|space):(?!:)(\w*)/gi, (_, filter, value) => {
        entries = narrow(index, entries, filter.toLowerCase(), value.toLowerCase());
        return "";
    }).trim();
    const isSignature = /(?<!operator\s*)->/.test(words);
    const ranking = (isSignature ? rankBySignature : rankByName)(index, entries, words);

    /** @type {(types?: number[]) => string} */
    const spell = (types = []) => types.map((type) => strings[type]).join(", ");
    return ranking.best.map(({ entry }) => {
        const [name, scope, kind, , , page, storedAnchor, brief, takes, gives] = entry.row;
        const anchor = storedAnchor === 0 ? name : storedAnchor;
        return { name, scope: strings[scope], kind: strings[kind], brief, url: strings[page] + (anchor && `#${anchor}`),
                 types: isSignature ? `(${spell(takes)}) → ${spell(gives) || "void"}` : "" };
    });
}
