// Three releases of a small library.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "./support.mjs";

const HEADERS = {
    "1.0": {
        "pond.hpp": "struct Pond { int depth; };\nenum Fish { CARP };\nvoid fill(int litres);\nvoid drain();\n",
    },
    "1.9": {
        "pond.hpp": "struct Pond { int depth; int width; };\nenum Fish { CARP, PIKE };\nstruct Pump { int power; };\n" +
                    "void fill(int litres, bool slowly = true);\nvoid fill(Pump &pump);\nvoid drain();\n",
    },
    "1.10": {
        "pond.hpp": "struct Pond { int depth; int width; };\nenum Fish { CARP, PIKE };\nvoid stock(Fish fish);\n",
        "water.hpp": "struct Pump { int power; };\n" +
                     '[[deprecated("Use a pump.")]] void fill(int litres, bool slowly = true);\n' +
                     "void fill(Pump &with);\n",
    },
};

/** Makes the project's include/ that of this release. */
export function checkOut(project, release) {
    rmSync(join(project, "include"), { recursive: true, force: true });
    mkdirSync(join(project, "include"));
    for (const [name, text] of Object.entries(HEADERS[release]))
        writeFileSync(join(project, "include", name), text);
}

/** Builds a release into the project's folder of releases, and returns that. */
export function publish(project, release, name = release) {
    checkOut(project, release);
    return build(project, "include", "--release", name);
}
