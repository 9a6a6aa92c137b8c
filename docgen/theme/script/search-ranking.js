// Keeps the best of the entries that fit a query.
/* exported Ranking */

/**
 * An entry that fits a query.
 * @typedef {object} Hit
 * @property {Entry} entry
 * @property {number} score
 * @property {boolean} [isExact] Whether its whole name was typed.
 * @property {number} [heir] The scope that was named, if that only inherits it.
 * @property {boolean} [showsTypes]
 * @property {Set<string>} [foundWords] Those of its text that it was found by.
 */

/** However minor it is, something with exactly the name that was typed is among this many. */
const LAST_PLACE_OF_EXACT = 5;

/** The best few of the hits that it is offered. Overloads count as one, unless their types are shown. */
class Ranking {
    /** @param {number} size */
    constructor(size) {
        this.size = size;
        /** @type {Hit[]} */
        this.best = [];
        /** @type {Hit | undefined} */
        this.bestExact = undefined;
    }

    /** @param {number} score */
    wants(score) {
        return score > (this.best.length < this.size ? -Infinity : this.best[this.size - 1].score);
    }

    /** @param {Hit} hit */
    offer(hit) {
        const { best } = this, { name, scope, kind, position } = hit.entry;
        if (hit.isExact && hit.score > (this.bestExact?.score ?? -Infinity))
            this.bestExact = hit;

        const same = best.findIndex(({ entry }) => entry.position === position ||
            (!hit.showsTypes && entry.scope === scope && entry.name === name && entry.kind === kind));
        if (same >= 0 && best[same].score >= hit.score)
            return;
        if (same >= 0)
            best.splice(same, 1);
        const worse = best.findIndex(({ score }) => score < hit.score);
        best.splice(worse < 0 ? best.length : worse, 0, hit);
        best.length = Math.min(best.length, this.size);
    }

    /** @returns {Hit[]} */
    finish() {
        const { best, bestExact } = this;
        /** @type {(hit: Hit) => boolean} */
        const isSame = ({ entry }) => entry.name === bestExact?.entry.name && entry.scope === bestExact.entry.scope;
        if (!bestExact || best.slice(0, LAST_PLACE_OF_EXACT).some(isSame))
            return best;
        const others = best.filter((hit) => !isSame(hit));
        others.splice(LAST_PLACE_OF_EXACT - 1, 0, bestExact);
        return others;
    }
}
