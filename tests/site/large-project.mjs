// A made-up C++ library of any size, in which each namespace is as large as the next.

import { writeProject } from "./support.mjs";

const VERBS = "get set make find read write copy merge split resize update verify launch reduce scan".split(" ");
const NOUNS = ("buffer stream kernel module graph matrix vector checksum deadline weight parcel column batch " +
               "cursor window texture handle segment").split(" ");
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** One namespace of 100 symbols: 9 classes with 8 methods and a field each, and 9 functions. */
function header(number) {
    let state = number + 1;
    const pick = (words) => words[(state = (state * 48271) % 2147483647) % words.length];
    const classes = Array.from({ length: 9 }, (_, i) => `${capital(pick(NOUNS))}${capital(pick(NOUNS))}${i}`);
    const methods = () => Array.from({ length: 8 }, (_, i) =>
        `    /** Does one thing with a ${pick(NOUNS)}. */\n` +
        `    int ${pick(VERBS)}${capital(pick(NOUNS))}${capital(pick(NOUNS))}${i}(unsigned count) const;\n`).join("");
    return `#pragma once\nnamespace area${number} {\n` + classes.map((name, i) =>
        `/** Holds a ${pick(NOUNS)}. */\nstruct ${name} ${i > 0 ? `: ${classes[0]} ` : ""}{\n${methods()}` +
        "    int size; ///< How many. @deprecated Count them.\n};\n" +
        `/** Makes one. */\n${name} ${pick(VERBS)}_${pick(NOUNS)}_${pick(NOUNS)}_${i}(const ${classes[0]} &from);\n`,
    ).join("") + "}\n";
}

export function writeLargeProject(symbols) {
    const headers = Array.from({ length: symbols / 100 }, (_, i) => [`include/area${i}.hpp`, header(i)]);
    return writeProject({ "gantrydoc.ini": "[input]\npaths = include\n", ...Object.fromEntries(headers) });
}
