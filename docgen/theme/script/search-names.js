// Finds entries by their names, and headers by their paths.
/* global Fit, allowedSlips, exactFit, initialsOf, letterMask, slipCounter */
/* exported rankByName, rankByPath */

/** The points for having typed all of a name that fits. Having typed half of it earns half of them. */
const COVERAGE_POINTS = 16;
/** For the whole of a name that says what it is alone. A member's name of one word, such as `scan`, doesn't. */
const WHOLE_NAME_POINTS = 40;
const PREFIX_POINTS = 3;
/** For all of a name but its first word, which in C is the library's: `memcpy`, of cuMemcpy. */
const UNPREFIXED_POINTS = 10;
/** What a weight is below if its entry is an implementation detail. */
const DETAIL_WEIGHT = -50;
const POINTS_PER_SLIP = 8;
/** Slips are looked for only when fewer names than this fit as the word is spelt. */
const ENOUGH_WITHOUT_SLIPS = 5;

/** The points that a qualifier loses for fitting a scope in each way but exactly. */
const ScopeCost = { INHERITED: 1, OUTER: 4, IN_NAME: 6, PART: 6, SLIP: 10, UNKNOWN: 30 };

/** @type {{key: string, entries: Entry[], answer: ReturnType<typeof qualify>} | undefined} */
let lastQualified;

/**
 * Makes a function that says how badly a typed qualifier fits one name of a scope.
 * @param {string} qualifier In lower case.
 * @returns {(part: string) => number}
 */
function qualifierCost(qualifier) {
    const countSlips = slipCounter(qualifier), allowed = allowedSlips(qualifier);
    return (part) => {
        if (part === qualifier)
            return 0;
        if (part.includes(qualifier))
            return ScopeCost.PART;
        const isNear = Math.abs(part.length - qualifier.length) <= allowed && countSlips(part) <= allowed;
        return isNear ? ScopeCost.SLIP : Infinity;
    };
}

/**
 * How badly a qualifier fits each scope. A scope also fits the name of any class that inherits from it, and of an alias
 * for one: MatrixXd fits DenseBase.
 * @param {Index} index
 * @param {string} qualifier In lower case.
 * @returns {{costs: Float32Array, heirs: Map<number, number>}} For an inherited scope, the one that was named.
 */
function fitScopes({ scopeParts, bases }, qualifier) {
    const costOf = qualifierCost(qualifier);
    const costs = new Float32Array(scopeParts.length).fill(Infinity);
    const named = [];
    for (let scope = 0; scope < scopeParts.length; scope++) {
        const parts = scopeParts[scope];
        for (let depth = 0; depth < parts.length; depth++) {
            const isInnermost = depth === parts.length - 1, cost = costOf(parts[depth]);
            costs[scope] = Math.min(costs[scope], isInnermost ? cost : cost + ScopeCost.OUTER);
            if (isInnermost && cost !== Infinity)
                named.push(scope);
        }
    }

    const heirs = new Map();
    for (const scope of named) { // The list grows as bases are found.
        for (const base of bases.get(scope) ?? []) {
            if (costs[scope] + ScopeCost.INHERITED >= costs[base])
                continue;
            costs[base] = costs[scope] + ScopeCost.INHERITED;
            heirs.set(base, heirs.get(scope) ?? scope);
            named.push(base);
        }
    }
    return { costs, heirs };
}

/**
 * The entries that the qualifiers leave, and the points that each loses by them. A qualifier may be in the scope or,
 * as in `buffer slice`, in the name. In code, one that fits nothing is a variable or a namespace that isn't shown.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {{qualifiers: string[], name: string, isCode: boolean}} query
 * @returns {{candidates: Entry[], costs: Float32Array, heirs: Map<number, number>}}
 */
function qualify(index, entries, { qualifiers, name, isCode }) {
    const costs = new Float32Array(index.stored.rows.length);
    let heirs = new Map();
    for (const qualifier of qualifiers.map((text) => text.toLowerCase())) {
        if (entries.length === 0)
            break;
        const scopes = fitScopes(index, qualifier);
        const unknown = isCode && name ? ScopeCost.UNKNOWN : Infinity;
        const letters = letterMask(qualifier);
        entries = entries.filter(({ scope, lower, mask, position }) => {
            const isInName = !isCode && (letters & ~mask) === 0 && lower.includes(qualifier);
            if (isInName && scopes.costs[scope] > 0)
                costs[position] += ScopeCost.IN_NAME - COVERAGE_POINTS * qualifier.length / lower.length;
            else
                costs[position] += Math.min(scopes.costs[scope], unknown);
            return costs[position] !== Infinity;
        });
        ({ heirs } = scopes);
    }
    return { candidates: entries, costs, heirs };
}

/**
 * @param {Index} index
 * @param {Entry} entry
 * @param {boolean} isQualified
 * @returns {boolean} Whether typing this name whole singles the entry out.
 */
function isDistinctive({ stored }, entry, isQualified) {
    if (stored.strings[entry.row[3]].includes("deprecated"))
        return false;
    const isMember = ["method", "field", "alias", "variable", "section", "enumerator"].includes(entry.kind);
    return isQualified || entry.initials.length > 1 || !isMember || stored.scopes[entry.scope] === "";
}

/**
 * The points for where in a name a part of it was found.
 * @param {Entry} entry
 * @param {string} part In lower case.
 * @param {number} fit
 * @returns {number}
 */
function placePoints({ name, lower }, part, fit) {
    if (lower.startsWith(part))
        return PREFIX_POINTS;
    const isEnding = fit === Fit.WORDS && lower.endsWith(part);
    return isEnding && initialsOf(name.slice(0, -part.length)).length === 1 ? UNPREFIXED_POINTS : 0;
}

/**
 * Calls `found` for each entry whose name has the word, with a slip or two.
 * @param {Entry[]} entries
 * @param {string} word In lower case.
 * @param {(entry: Entry, points: number) => void} found
 */
function findWithSlips(entries, word, found) {
    const allowed = allowedSlips(word), mask = letterMask(word), countSlips = slipCounter(word);
    for (const entry of allowed > 0 ? entries : []) {
        let missingLetters = mask & ~entry.mask;
        for (let i = 0; i < allowed; i++)
            missingLetters &= missingLetters - 1;
        if (missingLetters !== 0 || entry.lower.length < word.length - allowed)
            continue;
        const slips = countSlips(entry.lower);
        const isWholeName = entry.lower.length <= word.length + slips;
        if (slips > 0 && slips <= allowed)
            found(entry, Fit.SLIP - slips * POINTS_PER_SLIP + (isWholeName ? COVERAGE_POINTS : 0));
    }
}

/**
 * The entries that have this name but for a suffix or two, such as a macro adds: mem_copy, for mem_copy_v2_ptsz.
 * @param {Entry[]} entries
 * @param {string} name
 * @returns {Entry[]}
 */
function findWithoutSuffix(entries, name) {
    const parts = name.split("_");
    for (let kept = parts.length - 1; kept >= Math.max(1, parts.length - 2); kept--) {
        const shorter = parts.slice(0, kept).join("_");
        const found = entries.filter((entry) => entry.name === shorter && entry.kind === "function");
        if (found.length > 0)
            return found;
    }
    return [];
}

/**
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {{qualifiers: string[], name: string, isCode: boolean}} query
 * @param {Ranking} ranking
 */
function rankByName(index, entries, query, ranking) {
    // While a name is typed, what comes before it stays the same.
    const key = JSON.stringify([query.qualifiers, query.isCode, query.name === ""]);
    if (lastQualified?.key !== key || lastQualified.entries !== entries)
        lastQualified = { key, entries, answer: qualify(index, entries, query) };
    const { candidates, costs, heirs } = lastQualified.answer;
    const { name } = query, lower = name.toLowerCase(), mask = letterMask(lower);
    const isQualified = query.qualifiers.length > 0, isNarrowed = isQualified || entries !== index.entries;
    let fitting = 0;

    /** @type {(entry: Entry, points: number, isExact?: boolean) => void} */
    const offer = (entry, points, isExact) => {
        if (entry.kind === "constructor" && !isNarrowed) // Its class stands for it.
            return;
        const coverage = Math.min(1, lower.length / entry.lower.length);
        const score = points + coverage * COVERAGE_POINTS + entry.weight - costs[entry.position];
        if (ranking.wants(score) || isExact)
            ranking.offer({ entry, score, isExact, heir: heirs.get(entry.scope) });
    };

    for (const entry of candidates) {
        const fit = (mask & ~entry.mask) === 0 ? exactFit(name, lower, entry) : Fit.NONE;
        if (fit === Fit.NONE)
            continue;
        fitting++;
        if (fit < Fit.SAME_LETTERS)
            offer(entry, fit + placePoints(entry, lower, fit));
        else if (isDistinctive(index, entry, query.isCode))
            offer(entry, fit + WHOLE_NAME_POINTS, entry.weight > DETAIL_WEIGHT || entry.initials.length > 1);
        else
            offer(entry, Fit.WORDS + PREFIX_POINTS, entry.weight > DETAIL_WEIGHT);
    }
    if (fitting < ENOUGH_WITHOUT_SLIPS)
        findWithSlips(candidates, lower, offer);
    if (fitting === 0)
        findWithoutSuffix(candidates, name).forEach((entry) => offer(entry, Fit.WORDS));
}

/**
 * A header fits if its path has the typed one in it, or is the end of it.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} path In lower case.
 * @param {Ranking} ranking
 */
function rankByPath(index, entries, path, ranking) {
    for (const entry of entries === index.entries ? index.files : entries.filter(({ kind }) => kind === "file")) {
        const own = index.stored.scopes[entry.scope].toLowerCase() + entry.lower;
        const coverage = Math.min(own.length, path.length) / Math.max(own.length, path.length);
        if (`/${own}`.endsWith(`/${path}`) || path.endsWith(`/${own}`))
            ranking.offer({ entry, score: Fit.SAME + 2 * WHOLE_NAME_POINTS + coverage });
        else if (own.includes(path))
            ranking.offer({ entry, score: Fit.WORDS + coverage * COVERAGE_POINTS + entry.weight });
    }
}
