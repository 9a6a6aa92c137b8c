// What readers search five real references for. inputs/queries.json has each query, and a pattern for the name or the
// address of the entry that is wanted. Both are model-labelled.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openSearcher } from "../searcher.mjs";
import { build, here, writeProject } from "../support.mjs";

const PLACES = 5;
const LEAST_SHARE = 0.95;

const toolkit = join(process.env.CUDA_PATH ?? "/usr/local/cuda", "include");
const inputs = {
    cub: [join(toolkit, "cccl/cub")],
    eigen: ["/usr/include/eigen3/Eigen/Core", "/usr/include/eigen3/Eigen/src/Core"],
    libgit2: ["/usr/include/git2.h", "/usr/include/git2"],
    cuda: [join(toolkit, "cuda.h")],
    gantry: ["--config", join(here, "../../site/gantrydoc.ini")],
};
const queries = JSON.parse(readFileSync(join(here, "inputs/queries.json"), "utf8"));

test(`the wanted entry is among the first ${PLACES} for ${LEAST_SHARE * 100}% of the queries`, async (t) => {
    const missed = [];
    let asked = 0;
    for (const [library, options] of Object.entries(inputs)) {
        const path = options.at(-1);
        await t.test(library, { skip: !existsSync(path) && `${path} is not installed` }, () => {
            const searcher = openSearcher(build(writeProject({}), ...options));
            for (const [query, wanted] of queries[library]) {
                const isWanted = ({ scope, name, url }) => [scope + name, url].some((text) => text.match(wanted));
                asked++;
                if (!searcher.results(query).slice(0, PLACES).some(isWanted))
                    missed.push(`${library}: ${query}`);
            }
        });
    }
    t.diagnostic(`${asked - missed.length} of ${asked}; missed: ${missed.join("; ") || "none"}`);
    assert.ok(missed.length <= asked * (1 - LEAST_SHARE), missed.join("\n"));
});
