// Finds the words of the text index that a typed word stands for, in the pieces that have been fetched.
/* global allowedSlips, slipCounter */
/* exported NAME_PART, WORD, lastAtOrBefore, lookUpTerm, stemOf, termsOf */

/** A word, as output/search/words.c has it: a Chinese or Japanese character, or a run of any other letters. */
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}_])+/gu;
/** A part of an identifier. Those of read_HTMLPage are read, HTML and Page. */
const NAME_PART = /[A-Z]?[a-z\d]+|[A-Z\d]+(?![a-z])/g;

/** English endings, the longer of two that overlap first. */
const ENDINGS = /(?:ations?|at(?:e[ds]?|ing|ors?)|(?<=c)tions?|ions?|ings?|ices|i[ex]|ie[ds]|e[ds]?|y|(?<!s)s)$/;
const SHORTEST_STEM = 3;
/** A word that is still being typed stands for at most this many that start with it. */
const MOST_COMPLETIONS = 24;

/** Words that libraries use for one idea. */
const SYNONYMS = [
    ["max", "maximum", "largest", "greatest", "biggest", "highest"],
    ["min", "minimum", "smallest", "least", "lowest"],
    ["create", "make", "construct", "new"],
    ["free", "destroy", "release", "dispose", "deallocate"],
    ["remove", "delete", "erase"],
    ["sync", "synchronize", "synchronise", "wait"],
    ["init", "initialize", "initialise"],
    ["find", "search", "lookup"],
    ["element", "item", "coefficient", "component"],
    ["duplicate", "unique", "distinct"],
    ["pinned", "locked"],
];

/** How much a word of the text counts for the typed one, by how it differs. */
const Likeness = { SAME: 1, SAME_STEM: 0.9, SYNONYM: 0.7, COMPLETION: 0.6, SLIP: 0.6 };

/**
 * A typed word, with each word of the index that it stands for.
 * @typedef {{word: string, postings: number[], likeness: number}} Variant
 * @typedef {Variant[]} Term
 */

/**
 * What a word shares with its other forms. It is always a start of the word:
 *
 *     allocate, allocation -> alloc      copy, copies -> cop      mapped, maps -> map
 *
 * @param {string} word
 * @returns {string}
 */
function stemOf(word) {
    const stem = word.replace(ENDINGS, "");
    const undoubled = /(?:ed|ing)$/.test(word) ? stem.replace(/([^aeiouls])\1$/, "$1") : stem;
    return undoubled.length >= SHORTEST_STEM ? undoubled : word.replace(/(?<=...)s$/, "");
}

/**
 * The different words of a query that are worth looking up, in lower case.
 * @param {Index} index
 * @param {string} query
 * @returns {string[]}
 */
function termsOf({ stopWords }, query) {
    const words = query.toLowerCase().replace(/^how to\b/, "").match(WORD);
    return [...new Set(words)].filter((word) => !stopWords.has(word));
}

/**
 * @template {string | number} Key
 * @param {Key[]} sorted
 * @param {Key} key
 * @returns {number} The position of the last item that isn't above the key, or else 0.
 */
function lastAtOrBefore(sorted, key) {
    const after = sorted.findIndex((item) => item > key);
    return Math.max(0, (after < 0 ? sorted.length : after) - 1);
}

/**
 * The indexed words that start in this way.
 * @param {TextIndex} text
 * @param {string} start
 * @param {Set<string>} missing Gets the names of the pieces that have yet to be fetched.
 * @returns {IndexedWord[]}
 */
function wordsStarting({ firstWords, pieces }, start, missing) {
    const words = [];
    const last = lastAtOrBefore(firstWords, `${start}\uffff`);
    for (let number = lastAtOrBefore(firstWords, start); number <= last && number < firstWords.length; number++) {
        const piece = /** @type {IndexedWord[] | undefined} */ (pieces[`words-${number}`]);
        if (piece)
            words.push(...piece.filter(([word]) => word.startsWith(start)));
        else
            missing.add(`words-${number}`);
    }
    return words;
}

/**
 * @param {TextIndex} text
 * @param {string} typed
 * @param {Set<string>} missing Gets the names of the pieces that have yet to be fetched.
 * @returns {Variant[]}
 */
function lookUpSynonyms(text, typed, missing) {
    const own = stemOf(typed);
    const group = SYNONYMS.map((words) => words.map(stemOf)).find((stems) => stems.includes(own)) ?? [];
    return group.filter((stem) => stem !== own)
        .flatMap((stem) => wordsStarting(text, stem, missing).filter(([word]) => stemOf(word) === stem))
        .map(([word, postings]) => ({ word, postings, likeness: Likeness.SYNONYM }));
}

/**
 * @param {TextIndex} text
 * @param {string} typed
 * @param {boolean} mayGoOn Whether it is the last word, which may be unfinished.
 * @param {Set<string>} missing Gets the names of the pieces that have yet to be fetched.
 * @returns {Term}
 */
function lookUpTerm(text, typed, mayGoOn, missing) {
    const stem = stemOf(typed), missingBefore = missing.size;
    const term = [], completions = [];
    for (const [word, postings] of wordsStarting(text, stem, missing)) {
        if (word === typed)
            term.push({ word, postings, likeness: Likeness.SAME });
        else if (stemOf(word) === stem)
            term.push({ word, postings, likeness: Likeness.SAME_STEM });
        else if (mayGoOn && word.startsWith(typed))
            completions.push({ word, postings, likeness: Likeness.COMPLETION });
    }
    completions.sort((a, b) => b.postings.length - a.postings.length);
    if (term.length === 0)
        term.push(...completions.slice(0, MOST_COMPLETIONS));
    term.push(...lookUpSynonyms(text, typed, missing));

    if (term.length > 0 || allowedSlips(typed) === 0 || missing.size > missingBefore)
        return term;
    const countSlips = slipCounter(typed);
    const starts = new Set([typed.slice(0, 2), typed[0] + typed[2]]);
    return [...starts].flatMap((start) => wordsStarting(text, start, missing))
        .filter(([word]) => Math.abs(word.length - typed.length) <= 1 && countSlips(word) <= 1)
        .map(([word, postings]) => ({ word, postings, likeness: Likeness.SLIP }));
}
