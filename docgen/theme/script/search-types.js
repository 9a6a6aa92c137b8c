// Finds functions by the types that they take and give.
/* exported rankBySignature */

/** The points that a typed word loses for fitting a type in each way but exactly. */
const TypeCost = { ALIAS: 8, PART: 30 };
/** Lost for each parameter that wasn't asked for, so that the simplest function comes first. */
const POINTS_PER_OTHER_PARAMETER = 3;
const SIGNATURE_POINTS = 200;
const LONGEST_ALIAS_CHAIN = 16;

/**
 * The name of a type, and those of the types that it stands for in turn.
 * @param {Index} index
 * @param {string} name
 * @returns {string[]}
 */
function aliasChain({ aliases }, name) {
    const chain = [name];
    for (let next = aliases.get(name); next && chain.length < LONGEST_ALIAS_CHAIN; next = aliases.get(next))
        chain.push(next);
    return chain;
}

/**
 * @param {Index} index
 * @param {string[]} chain The word that was typed, and what it stands for.
 * @param {string} type In lower case.
 * @returns {number} A TypeCost, 0 or Infinity.
 */
function wordCost(index, chain, type) {
    /** @type {string[]} */
    const names = type.match(/\w+/g) ?? [];
    if (names.includes(chain[0]))
        return 0;
    if (names.some((name) => chain.includes(name) || aliasChain(index, name).includes(chain[0])))
        return TypeCost.ALIAS;
    return type.includes(chain[0]) ? TypeCost.PART : Infinity;
}

/**
 * For each type in a list such as `const char *, size_t`, a function that says how badly a string of the index fits it.
 * @param {Index} index
 * @param {string} list
 * @returns {((type: number) => number)[]}
 */
function typeMatchers(index, list) {
    const types = list.toLowerCase().split(",").map((type) => type.match(/\w+/g) ?? []);
    return types.filter((words) => words.length > 0).map((words) => {
        const chains = words.map((word) => aliasChain(index, word));
        const known = new Float32Array(index.lowerStrings.length).fill(-1);
        return (type) => {
            if (known[type] < 0)
                known[type] = Math.max(...chains.map((chain) => wordCost(index, chain, index.lowerStrings[type])));
            return known[type];
        };
    });
}

/**
 * The cost of finding for each wanted type one of its own among those that are present.
 * @param {((type: number) => number)[]} wanted
 * @param {number[]} present
 * @returns {number}
 */
function typesCost(wanted, present) {
    let total = 0, taken = 0;
    for (const costOf of wanted) {
        let least = Infinity, chosen = 0;
        for (let i = 0; i < present.length; i++) {
            const cost = taken & (1 << i) ? Infinity : costOf(present[i]);
            if (cost < least) {
                least = cost;
                chosen = 1 << i;
            }
        }
        total += least;
        taken |= chosen;
    }
    return total;
}

/**
 * Ranks the functions that take the types before the arrow, in any order, and give the ones after it.
 * @param {Index} index
 * @param {Entry[]} entries
 * @param {string} query
 * @param {Ranking} ranking
 */
function rankBySignature(index, entries, query, ranking) {
    const [takes, gives] = query.split("->").map((list) => typeMatchers(index, list));
    if (takes.length + gives.length === 0)
        return;
    for (const entry of entries) {
        const taken = entry.row[8], given = entry.row[9];
        if (!taken || !given)
            continue;
        const others = (taken.length - takes.length) * POINTS_PER_OTHER_PARAMETER;
        const score = SIGNATURE_POINTS + entry.weight - others - typesCost(takes, taken) - typesCost(gives, given);
        if (ranking.wants(score))
            ranking.offer({ entry, score, showsTypes: true });
    }
}
