#!/usr/bin/env bash
# Builds a generated library of 10,000 symbols and one of 100,000, and compares their time and memory.
#
#   scaling.sh GANTRYDOC
set -euo pipefail
gantrydoc=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Headers of 100 symbols: 10 handles, each with 9 functions whose comments link to others.
generate() {
    rm -rf in && mkdir in
    awk -v headers="$(($1 / 100))" 'BEGIN {
        for (h = 0; h < headers; h++) {
            file = "in/part" h ".h"
            for (t = 10 * h; t < 10 * h + 10; t++) {
                printf "/** Thing number %d. */\ntypedef struct thing%d thing%d;\n", t, t, t >file
                for (f = 0; f < 9; f++)
                    printf "/**\n * Does step %d, before thing%d_step%d().\n *\n * @param thing What to work on.\n * @return Zero.\n */\nint thing%d_step%d(thing%d *thing);\n", f, t, (f + 1) % 9, t, f, t >file
            }
            close(file)
        }
    }'
}

# Prints the least seconds and kilobytes of three builds with an empty cache.
measure() {
    generate "$1"
    for _ in 1 2 3; do
        rm -rf site cache
        /usr/bin/time -f '%e %M' "$gantrydoc" build in -o site --cache cache 2>&1 >/dev/null | tail -n 1
    done | sort -n | sed -n 1p
}

awk -v small="$(measure 10000)" -v large="$(measure 100000)" 'BEGIN {
    split(small, a, " ")
    split(large, b, " ")
    printf "10,000 symbols: %.2f s, %d MB. 100,000: %.2f s, %d MB. That is %.1f times the time and %.1f times the memory.\n",
        a[1], a[2] / 1024, b[1], b[2] / 1024, b[1] / a[1], b[2] / a[2]
}'
