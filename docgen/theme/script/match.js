// How well a word that was typed fits a name: whole, in part, by its initials, or nearly.
/* exported Fit, exactFit, initialsOf, letterMask, typoCounter */

/** The ways in which a word can fit, best first. */
const Fit = {
    SAME: 0, SAME_LETTERS: 1, PREFIX: 2, WORD: 3, INITIALS: 4, INSIDE: 5, SOME_INITIALS: 6, TYPO: 7, NONE: 99,
};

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
    if (at === 0)
        return Fit.PREFIX;
    if (at > 0 && startsWord(entry.name, at))
        return Fit.WORD;
    if (entry.initials === lower)
        return Fit.INITIALS;
    if (at > 0)
        return Fit.INSIDE;
    return lower.length > 1 && entry.initials.includes(lower) ? Fit.SOME_INITIALS : Fit.NONE;
}

/**
 * Makes a function that counts the fewest slips (a character added, dropped, changed, or swapped with the next) that
 * turn a word into some part of a text. This is Myers's bit-parallel edit distance, with Hyyrö's transpositions.
 * @param {string} word At most 32 characters, one for each bit of an integer.
 * @returns {(text: string) => number}
 */
function typoCounter(word) {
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
