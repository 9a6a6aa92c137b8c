// The search index, as output/search writes it and as a search uses it.
/* global initialsOf, letterMask */
/* exported openIndex */

/**
 * One entry as it is stored: name, scope, kind, labels, weight, page, anchor, brief, and for a function the types that
 * it takes and gives. The scope is a position in `scopes`, and the kind, labels, page and types are positions in
 * `strings`. An anchor of 0 is the name.
 * @typedef {[string, number, number, number, number, number, string | 0, string, number[]?, number[]?]} Row
 *
 * @typedef {object} StoredIndex
 * @property {Row[]} rows
 * @property {string[]} strings
 * @property {string[]} scopes Each ends in its separator: "geo::", "geo/", "Guide › ".
 * @property {[number, number][]} inheritance A scope, and another whose members it has.
 * @property {[string, number][]} otherNames A name, such as a struct's tag, and the row that it also stands for.
 * @property {[string, string][]} aliases The name of an alias, and that of the type which it stands for.
 * @property {TextIndex} text
 */

/**
 * The pieces of the text index are scripts in assets/search, each of which adds itself to `pieces`. The piece "words-N"
 * is a sorted list of IndexedWords from firstWords[N] on, and "texts-N" the text of each row from firstRows[N] on.
 * @typedef {object} TextIndex
 * @property {string} stopWords
 * @property {string[]} firstWords
 * @property {number[]} firstRows
 * @property {Record<string, IndexedWord[] | string[] | undefined>} pieces
 *
 * A word, and a run of numbers for each row that has it: how many rows on it is from the last, how much it is about the
 * word (1 to 99), a count of positions, and those positions, in words.
 * @typedef {[string, number[]]} IndexedWord
 */

/**
 * @typedef {object} Entry
 * @property {string} name What is matched, which is the row's name or another one for it.
 * @property {string} lower
 * @property {string} initials
 * @property {number} mask
 * @property {number} scope
 * @property {number} weight
 * @property {string} kind
 * @property {number} position Of the row.
 * @property {Row} row
 *
 * @typedef {object} Index
 * @property {StoredIndex} stored
 * @property {Entry[]} entries One for each row, in order, and then those of other names.
 * @property {Entry[]} files
 * @property {Int16Array} weights Of the rows.
 * @property {string[]} lowerStrings
 * @property {string[][]} scopeParts The names in each scope, in lower case and without template arguments.
 * @property {Map<number, number[]>} bases
 * @property {Map<string, string>} aliases In lower case.
 * @property {Set<string>} stopWords
 */

/**
 * @param {StoredIndex} stored
 * @returns {Index}
 */
function openIndex(stored) {
    const { rows, strings, scopes } = stored;
    /** @type {(name: string, position: number) => Entry} */
    const entryOf = (name, position) => {
        const row = rows[position], lower = name.toLowerCase();
        return { name, lower, initials: initialsOf(name), mask: letterMask(lower), scope: row[1], weight: row[4],
                 kind: strings[row[2]], position, row };
    };
    const entries = rows.map((row, position) => entryOf(row[0], position))
        .concat(stored.otherNames.map(([name, position]) => entryOf(name, position)));

    /** @type {Map<number, number[]>} */
    const bases = new Map();
    for (const [heir, base] of stored.inheritance)
        bases.set(heir, [...bases.get(heir) ?? [], base]);

    return {
        stored,
        entries,
        files: entries.filter(({ kind }) => kind === "file"),
        weights: Int16Array.from(rows, (row) => row[4]),
        lowerStrings: strings.map((text) => text.toLowerCase()),
        scopeParts: scopes.map((scope) => scope.toLowerCase().replace(/<.*>/, "").split(/::|\/| › /).slice(0, -1)),
        bases,
        aliases: new Map(stored.aliases.map(([alias, type]) => [alias.toLowerCase(), type.toLowerCase()])),
        stopWords: new Set(stored.text.stopWords.split(" ")),
    };
}
