// How well a word that was typed fits a name: whole, in part, by its initials, or nearly.
/* exported Fit, allowedSlips, exactFit, initialsOf, letterMask, slipCounter */

/** The points for each way in which a word can fit. With DeviceRadixSort, what is typed for each is: */
const Fit = {
    SAME: 90,          // DeviceRadixSort
    SAME_LETTERS: 86,  // deviceradixsort
    INITIALS: 72,      // drs
    WORDS: 70,         // radix
    WORD_START: 62,    // radi
    SLIP: 60,          // radxi, less some points for each slip
    INSIDE: 48,        // adix
    SOME_INITIALS: 30, // rs
    NONE: 0,
};

/** The most characters that slipCounter() can look at, one for each bit of an integer. */
const LONGEST_SLIPPED_WORD = 32;

/**
 * The first letter of each word of a name, in lower case: "gsd" for getShippingDeadline or GET_SHIPPING_DEADLINE.
 * @param {string} name
 * @returns {string}
 */
function initialsOf(name) {
    let initials = "";
    for (let at = 0; at < name.length; at++) {
        if (startsWord(name, at))
            initials += name[at];
    }
    return initials.toLowerCase();
}

/**
 * One bit for each character of a text, which rules most names out without looking at them.
 * @param {string} text
 * @returns {number}
 */
function letterMask(text) {
    let mask = 0;
    for (let i = 0; i < text.length; i++)
        mask |= 1 << text.charCodeAt(i);
    return mask;
}

/** @type {(code: number) => boolean} */
const isLower = (code) => code >= 97 && code <= 122;
/** @type {(code: number) => boolean} */
const isUpper = (code) => code >= 65 && code <= 90;

/**
 * Whether a word starts here. Those of read_HTMLPage are read, HTML and Page.
 * @param {string} name
 * @param {number} at
 * @returns {boolean}
 */
function startsWord(name, at) {
    const before = at > 0 ? name.charCodeAt(at - 1) : 0, here = name.charCodeAt(at);
    if (!isUpper(here))
        return isLower(here) && !isLower(before) && !isUpper(before);
    return !isUpper(before) || (at + 1 < name.length && isLower(name.charCodeAt(at + 1)));
}

/**
 * Whether a word ends before this place: at the end, before another word, or before a digit or a sign.
 * @param {string} name
 * @param {number} at
 * @returns {boolean}
 */
function endsWord(name, at) {
    const here = at < name.length ? name.charCodeAt(at) : 0;
    return startsWord(name, at) || !(isLower(here) || isUpper(here));
}

/**
 * How a word that is spelt right fits an entry's name.
 * @param {string} typed
 * @param {string} lower The same in lower case.
 * @param {{name: string, lower: string, initials: string}} entry
 * @returns {number} A Fit.
 */
function exactFit(typed, lower, entry) {
    const at = entry.lower.indexOf(lower);
    if (at === 0 && entry.lower.length === lower.length)
        return entry.name === typed ? Fit.SAME : Fit.SAME_LETTERS;
    if (at === 0 || (at > 0 && startsWord(entry.name, at)))
        return endsWord(entry.name, at + lower.length) ? Fit.WORDS : Fit.WORD_START;
    if (entry.initials === lower)
        return Fit.INITIALS;
    if (at > 0)
        return Fit.INSIDE;
    return lower.length > 1 && entry.initials.includes(lower) ? Fit.SOME_INITIALS : Fit.NONE;
}

/**
 * How many slips to forgive in a word. A short one is too near to too many others.
 * @param {string} word
 * @returns {number}
 */
function allowedSlips({ length }) {
    if (length < 4)
        return 0;
    return length < 8 ? 1 : 2;
}

/**
 * Makes a function that counts the fewest slips (a character added, dropped, changed, or swapped with the next) that
 * turn a word into some part of a text. This is Myers's bit-parallel edit distance, with Hyyrö's transpositions.
 * @param {string} typed Only its first LONGEST_SLIPPED_WORD characters count.
 * @returns {(text: string) => number}
 */
function slipCounter(typed) {
    const word = typed.slice(0, LONGEST_SLIPPED_WORD);
    const places = new Int32Array(128);
    for (let i = 0; i < word.length; i++)
        places[word.charCodeAt(i) & 127] |= 1 << i;
    const lastBit = word.length - 1;

    return (text) => {
        let rises = -1, falls = 0, same = 0, previous = 0;
        let distance = word.length, fewest = distance;
        for (let i = 0; i < text.length; i++) {
            const equal = places[text.charCodeAt(i) & 127];
            const swapped = ((~same & equal) << 1) & previous;
            same = (((equal & rises) + rises) ^ rises) | equal | falls | swapped;
            const grows = falls | ~(same | rises);
            const shrinks = same & rises;
            distance += ((grows >>> lastBit) & 1) - ((shrinks >>> lastBit) & 1);
            fewest = Math.min(fewest, distance);
            rises = (shrinks << 1) | ~(same | (grows << 1));
            falls = same & (grows << 1);
            previous = equal;
        }
        return fewest;
    };
}
