// Picks the passage that a result shows.
/* global NAME_PART, WORD, lastAtOrBefore, stemOf */
/* exported passageOf */

const PASSAGE_LENGTH = 160;
/** How many characters come before the first word that was found. */
const PASSAGE_LEAD = 30;
const MOST_MARKED_WORDS = 12;

/**
 * Where the words stand in a text, also as parts of identifiers.
 * @param {string} text
 * @param {Set<string>} words
 * @returns {{word: string, start: number, end: number}[]}
 */
function findWords(text, words) {
    const places = [];
    for (const { 0: whole, index: offset = 0 } of text.matchAll(WORD)) {
        const isWhole = words.has(whole.toLowerCase());
        for (const { 0: part, index = 0 } of whole.matchAll(isWhole ? /.+/g : NAME_PART)) {
            if (words.has(part.toLowerCase()))
                places.push({ word: part.toLowerCase(), start: offset + index, end: offset + index + part.length });
        }
    }
    return places;
}

/**
 * The part of an entry's text that has the most of the words.
 * @param {TextIndex} index
 * @param {number} row
 * @param {Set<string>} words
 * @param {Set<string>} missing Gets the name of the text's piece, if that has yet to be fetched.
 * @returns {string[]} Runs of text, of which every second one is a word that was found. Empty if none was.
 */
function passageOf({ firstRows, pieces }, row, words, missing) {
    const number = lastAtOrBefore(firstRows, row);
    const piece = /** @type {string[] | undefined} */ (pieces[`texts-${number}`]);
    if (!piece) {
        missing.add(`texts-${number}`);
        return [];
    }
    const text = piece[row - firstRows[number]];
    const places = findWords(text, words);

    /** @type {typeof places} */
    let best = [];
    /** @type {(some: typeof places) => number} */
    const variety = (some) => new Set(some.map(({ word }) => stemOf(word))).size;
    for (const [i, { start }] of places.entries()) {
        const limit = start + PASSAGE_LENGTH - PASSAGE_LEAD;
        const near = places.slice(i, i + MOST_MARKED_WORDS).filter(({ end }) => end < limit);
        if (variety(near) > variety(best))
            best = near;
    }
    if (best.length === 0)
        return [];

    let at = best[0].start > PASSAGE_LEAD ? text.lastIndexOf(" ", best[0].start - PASSAGE_LEAD) + 1 : 0;
    at = Math.max(at, best[0].start - 2 * PASSAGE_LEAD);
    const start = at, runs = [];
    const roughStop = text.length > at + PASSAGE_LENGTH ? text.lastIndexOf(" ", at + PASSAGE_LENGTH) : text.length;
    const stop = Math.max(roughStop, best[best.length - 1].end);
    for (const place of best) {
        runs.push(text.slice(at, place.start), text.slice(place.start, place.end));
        at = place.end;
    }
    runs.push(text.slice(at, stop) + (stop < text.length ? "…" : ""));
    if (start > 0)
        runs[0] = `…${runs[0]}`;
    return runs;
}
