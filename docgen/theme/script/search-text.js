// Finds entries by the words of their comments and chapters.
/* global NAME_PART, Ranking, lookUpTerm, termsOf */
/* exported rankByText */

/** The points for having the words at all, for being all about them, for having them as a phrase, and as a name. */
const TextPoints = { FOUND: 15, STRENGTH: 60, PHRASE: 22, NAME: 22 };
/** The share of the query that an entry must have, and what will do if none has. Rare words count for more. */
const LEAST_COVERAGE = [0.7, 0.3];
/** Only the best few hundred are looked at for phrases. */
const MOST_CANDIDATES = 200;
const MOST_TERMS = 12;
const SHORTEST_TEXT_QUERY = 3;

/**
 * Calls `visit` for each row that has a word, with where that row's run of numbers starts.
 * @param {number[]} postings
 * @param {(row: number, at: number) => void} visit
 */
function eachPosting(postings, visit) {
    for (let at = 0, row = 0; at < postings.length; at += 3 + postings[at + 2]) {
        row += postings[at];
        visit(row, at);
    }
}

/**
 * For each row, how much of the query it has and how much it is about it, both from 0 to 1.
 * @param {Term[]} terms
 * @param {number} rowCount
 * @returns {{coverage: Float32Array, strength: Float32Array}}
 */
function measureRows(terms, rowCount) {
    const measured = terms.map((term) => {
        const strengths = new Float32Array(rowCount);
        let found = 0;
        for (const { postings, likeness } of term) {
            eachPosting(postings, (row, at) => {
                found += Number(strengths[row] === 0);
                strengths[row] = Math.max(strengths[row], likeness * postings[at + 1] / 100);
            });
        }
        return { strengths, rarity: Math.log(2 + rowCount / Math.max(found, 10)) };
    });
    const total = measured.reduce((sum, { rarity }) => sum + rarity, 0);
    const coverage = new Float32Array(rowCount), strength = new Float32Array(rowCount);
    for (const { strengths, rarity } of measured) {
        for (let row = 0; row < rowCount; row++) {
            if (strengths[row] > 0) {
                coverage[row] += rarity / total;
                strength[row] += strengths[row] * rarity / total;
            }
        }
    }
    return { coverage, strength };
}

/**
 * @param {Term} term
 * @param {number[]} rows
 * @returns {Map<number, number[]>} Where the term stands in each of these rows.
 */
function positionsIn(term, rows) {
    const positions = new Map(rows.map((row) => [row, /** @type {number[]} */ ([])]));
    for (const { postings } of term) {
        eachPosting(postings, (row, at) => {
            positions.get(row)?.push(...postings.slice(at + 3, at + 3 + postings[at + 2]));
        });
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
    const { text, rows } = index.stored;
    const terms = words.map((word, i) => lookUpTerm(text, word, i === words.length - 1, missing));
    if (missing.size > 0)
        return;

    const { coverage, strength } = measureRows(terms, rows.length);
    const candidates = new Ranking(MOST_CANDIDATES);
    const least = LEAST_COVERAGE.find((wanted) => coverage.some((share) => share >= wanted)) ?? Infinity;
    for (const entry of entries) {
        const share = coverage[entry.position];
        if (share < least)
            continue;
        const score = (TextPoints.FOUND + TextPoints.STRENGTH * strength[entry.position]) * share + entry.weight;
        if (candidates.wants(score))
            candidates.offer({ entry, score });
    }

    const candidateRows = candidates.best.map(({ entry }) => entry.position);
    const positions = terms.length > 1 ? terms.map((term) => positionsIn(term, candidateRows)) : [];
    const foundWords = new Set(terms.flat().map(({ word }) => word));
    for (const { entry, score } of candidates.best) {
        const places = positions.map((byRow) => byRow.get(entry.position) ?? []);
        let phrase = 0;
        for (let i = 1; i < places.length; i++)
            phrase += closeness(places[i - 1], places[i]) / (places.length - 1);
        const bonus = TextPoints.PHRASE * phrase + TextPoints.NAME * shareOfName(entry.name, foundWords);
        ranking.offer({ entry, score: score + bonus * coverage[entry.position], foundWords });
    }
}
