// Finds entries by the words of their comments and chapters.
/* global NAME_PART, Ranking, lookUpTerm, termsOf */
/* exported rankByText */

/** The points for having the words at all, for being all about them, for having them as a phrase, and as a name. */
const TextPoints = { FOUND: 15, STRENGTH: 60, PHRASE: 22, NAME: 22 };
/** The share of the query that an entry must have, and what will do if none has. Rare words count for more. */
const GOOD_COVERAGE = 0.7, LEAST_COVERAGE = 0.3;
/** Only the best are looked at for phrases. */
const MOST_CANDIDATES = 100;
const MOST_TERMS = 12;
const SHORTEST_TEXT_QUERY = 3;

/** Where things are in one row's run of postings. */
const STRENGTH = 1, COUNT = 2, POSITIONS = 3;

/**
 * For each row, sums over the terms that it has. A term counts by its rarity.
 * @typedef {object} Measures
 * @property {Float32Array} coverage Of the terms themselves.
 * @property {Float32Array} strength Of how much the row is about each.
 * @property {number} whole What having all the terms comes to.
 * @property {number} bestCoverage
 */

/**
 * Adds one term to the measures of the rows that have it.
 * @param {Term} term
 * @param {Measures} measures
 */
function measureTerm(term, measures) {
    const { coverage, strength } = measures;
    const strengths = new Float32Array(coverage.length), rows = [];
    for (const { postings, likeness } of term) {
        for (let at = 0, row = 0; at < postings.length; at += POSITIONS + postings[at + COUNT]) {
            row += postings[at];
            if (strengths[row] === 0)
                rows.push(row);
            strengths[row] = Math.max(strengths[row], likeness * postings[at + STRENGTH] / 100);
        }
    }
    const rarity = Math.log(2 + coverage.length / Math.max(rows.length, 10));
    measures.whole += rarity;
    for (const row of rows) {
        coverage[row] += rarity;
        strength[row] += strengths[row] * rarity;
        measures.bestCoverage = Math.max(measures.bestCoverage, coverage[row]);
    }
}

/**
 * The entries that have most of the terms and are most about them, before a look at where they stand.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {Term[]} terms
 * @returns {(Hit & {share: number})[]} The share is how much of the query the entry has.
 */
function findCandidates(index, entries, terms) {
    const { weights } = index;
    const coverage = new Float32Array(weights.length), strength = new Float32Array(weights.length);
    const measures = { coverage, strength, whole: 0, bestCoverage: 0 };
    terms.forEach((term) => measureTerm(term, measures));

    const { whole, bestCoverage } = measures;
    const least = whole * (bestCoverage >= whole * GOOD_COVERAGE ? GOOD_COVERAGE : LEAST_COVERAGE);
    const allowed = entries === index.entries ? undefined : new Set(entries);
    const candidates = new Ranking(MOST_CANDIDATES);
    for (let row = 0; row < weights.length; row++) {
        if (coverage[row] < least)
            continue;
        const points = TextPoints.FOUND + TextPoints.STRENGTH * strength[row] / whole;
        const score = points * coverage[row] / whole + weights[row];
        if (candidates.wants(score) && (!allowed || allowed.has(index.entries[row])))
            candidates.offer({ entry: index.entries[row], score });
    }
    return candidates.best.map((hit) => ({ ...hit, share: coverage[hit.entry.position] / whole }));
}

/**
 * @param {Term} term
 * @param {number[]} rows
 * @returns {Map<number, number[]>} Where the term stands in each of these rows.
 */
function positionsIn(term, rows) {
    const positions = new Map(rows.map((row) => [row, /** @type {number[]} */ ([])]));
    const lastRow = Math.max(...rows);
    for (const { postings } of term) {
        for (let at = 0, row = 0; at < postings.length; at += POSITIONS + postings[at + COUNT]) {
            row += postings[at];
            if (row > lastRow)
                break;
            positions.get(row)?.push(...postings.slice(at + POSITIONS, at + POSITIONS + postings[at + COUNT]));
        }
    }
    return positions;
}

/**
 * How nearly one word follows another, from 0 to 1. A phrase near the start of an entry counts for more.
 * @param {number[]} firsts
 * @param {number[]} seconds
 * @returns {number}
 */
function closeness(firsts, seconds) {
    let best = 0;
    for (const first of firsts) {
        for (const second of seconds) {
            const distance = second > first ? second - first : first - second + 1;
            best = Math.max(best, (0.5 + 20 / (40 + first)) / Math.sqrt(distance));
        }
    }
    return best;
}

/**
 * How much of a name the words make up, from 0 to 1: for "open a file", all of openFile and two thirds of openFileAt.
 * @param {string} name
 * @param {Set<string>} words
 * @returns {number}
 */
function shareOfName(name, words) {
    const parts = name.match(NAME_PART) ?? [name];
    return parts.filter((part) => words.has(part.toLowerCase())).length / parts.length;
}

/**
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} query
 * @param {Ranking} ranking
 * @param {Set<string>} missing Gets the names of the pieces that have yet to be fetched.
 */
function rankByText(index, entries, query, ranking, missing) {
    const words = termsOf(index, query).slice(0, MOST_TERMS);
    if (new TextEncoder().encode(words.join("")).length < SHORTEST_TEXT_QUERY)
        return;
    const { text } = index.stored;
    const terms = words.map((word, i) => lookUpTerm(text, word, i === words.length - 1, missing));
    if (missing.size > 0)
        return;

    const candidates = findCandidates(index, entries, terms);
    const candidateRows = candidates.map(({ entry }) => entry.position);
    const positions = terms.length > 1 ? terms.map((term) => positionsIn(term, candidateRows)) : [];
    const foundWords = new Set(terms.flat().map(({ word }) => word));
    for (const { entry, score, share } of candidates) {
        const places = positions.map((byRow) => byRow.get(entry.position) ?? []);
        let phrase = 0;
        for (let i = 1; i < places.length; i++)
            phrase += closeness(places[i - 1], places[i]) / (places.length - 1);
        const bonus = TextPoints.PHRASE * phrase + TextPoints.NAME * shareOfName(entry.name, foundWords);
        ranking.offer({ entry, score: score + bonus * share, foundWords });
    }
}
