#!/usr/bin/env bash
# Times gantrydoc beside Doxygen on real libraries, and measures its memory beside libclang's bare parse.
# Both write HTML for every symbol, with no source pages or graphs, on as many threads as there are cores.
#
#   generator.sh GANTRYDOC [LIBRARY...]
#
# A LIBRARY is one of the five that packages install (the default), or a folder of any checkout that holds a Doxyfile.
set -euo pipefail
gantrydoc=$(realpath "$1")
shift
here=$(cd "$(dirname "$0")" && pwd)
start=$PWD
cuda=${CUDA_PATH:-/usr/local/cuda}
cccl=$cuda/include/cccl
runs=${RUNS:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir times

llvm=$(find /usr/lib -maxdepth 1 -name 'llvm-*' -exec test -e {}/include/clang-c \; -print | sort -V | tail -n 1)
cc -O2 "$here/support/bare_parse.c" -I"$llvm/include" -L"$llvm/lib" -lclang -o bare_parse
resources=(-w -ferror-limit=0 -resource-dir "$llvm"/lib/clang/"${llvm##*-}")

build_options=(-o "$scratch/site" --cache "$scratch/cache" --format html --set output.source_pages=false)

common_keys() {
    printf '\n%s' "OUTPUT_DIRECTORY = $scratch/peer" "NUM_PROC_THREADS = $(nproc)" 'GENERATE_TAGFILE =' \
        {GENERATE_HTML,QUIET}' = YES' {GENERATE_LATEX,GENERATE_XML,SOURCE_BROWSER,VERBATIM_HEADERS,HAVE_DOT}' = NO' \
        {WARNINGS,WARN_IF_DOC_ERROR,WARN_AS_ERROR}' = NO'
    echo
}

# Each library is copied to in/, since it gets edited. These set what is documented, the header to edit,
# the include folders, and the bare parse's language and headers.
prepare_installed() {
    mkdir in
    flags=(-Iin)
    case $1 in
    cuda.h)
        cp "$cuda/include/cuda.h" in
        inputs=(in/cuda.h) edited=in/cuda.h language=(-x c) umbrella=(cuda.h)
        ;;
    libgit2)
        cp -r /usr/include/git2 /usr/include/git2.h in
        inputs=(in) edited=in/git2/tree.h language=(-x c) umbrella=(git2.h)
        ;;
    Eigen)
        cp -r /usr/include/eigen3/Eigen in
        inputs=(in/Eigen/Core in/Eigen/src/Core) edited=in/Eigen/src/Core/Matrix.h language=(-x c++) umbrella=(Eigen/Core)
        ;;
    CUB | Thrust)
        cp -r "$cccl/${1,,}" in
        flags+=(-I"$cccl")
        inputs=("in/${1,,}") language=(-x cuda --cuda-host-only --cuda-path="$cuda" -nocudalib)
        edited=in/cub/block/block_reduce.cuh umbrella=(cub/cub.cuh)
        [[ $1 == CUB ]] || edited=in/thrust/sort.h
        [[ $1 == CUB ]] || mapfile -t umbrella < <(cd in && printf '%s\n' thrust/*.h thrust/iterator/*.h)
        ;;
    esac
    printf '#include <%s>\n' "${umbrella[@]}" >umbrella
    cat - <(common_keys) >Doxyfile <<END
INPUT = ${inputs[*]}
RECURSIVE = YES
FILE_PATTERNS = *.h *.cuh *.inl
EXTENSION_MAPPING = cuh=C++
EXTRACT_ALL = YES
END
    name=$1
    build=("$gantrydoc" build "${inputs[@]}" "${build_options[@]}" -- "${flags[@]}")
    bare=(./bare_parse "${language[@]}" "${resources[@]}" "${flags[@]}" umbrella)
}

# Both sides read the project's own Doxyfile, in a copy of its checkout. The header with the most symbols gets edited.
prepare_checkout() {
    local folder top
    folder=$(cd "$start" && cd "$1" && pwd -P)
    top=$(git -C "$folder" rev-parse --show-toplevel 2>/dev/null || echo "$folder")
    mkdir in && tar -C "$top" --exclude=.git -c . | tar -C in -x
    cd "in/${folder#"$top"}"
    common_keys >>Doxyfile
    "$gantrydoc" build --doxyfile Doxyfile -o "$scratch/site" --cache "$scratch/cache" --format json >/dev/null 2>&1
    edited=$(jq -r '[.symbols[] | select(.kind != "page") | .file | strings] | group_by(.) | max_by(length)[0]' "$scratch/site/api.json")
    name=${top##*/}
    build=("$gantrydoc" build --doxyfile Doxyfile "${build_options[@]}")
    bare=()
}

# clock NAME PREPARATION COMMAND adds the time of one run to those of NAME.
clock() {
    hyperfine --style none --runs 1 --prepare "$2" --export-json "$scratch/times/last.json" "$3" 2>/dev/null
    jq '.results[0].median' "$scratch/times/last.json" >>"$scratch/times/$1"
}

median() {
    jq -s 'sort | .[length / 2 | floor]' "$scratch/times/$1"
    rm "$scratch/times/$1"
}

# The largest of the command's processes.
memory() {
    (($# > 0)) || return 0
    /usr/bin/time -f %M -o "$scratch/memory" "$@" >/dev/null 2>&1
    echo "$(($(tail -n 1 "$scratch/memory") / 1024)) MB"
}

(($# > 0)) || set -- cuda.h libgit2 Eigen CUB Thrust
echo "Doxygen $(doxygen --version | cut -d' ' -f1), $(nproc) cores, the median of $runs runs; in brackets, times as fast as Doxygen."
echo "| Library | Doxygen | Empty cache | A declaration added | A comment edited | Nothing changed | Peak memory | Bare parse's |"
echo "| --- | --- | --- | --- | --- | --- | --- | --- |"
for library; do
    cd "$scratch" && rm -rf in
    case $library in
    cuda.h | libgit2 | Eigen | CUB | Thrust) prepare_installed "$library" ;;
    *) prepare_checkout "$library" ;;
    esac
    # With no PATH gantrydoc finds no Graphviz, and so draws no more graphs than Doxygen does.
    command=$(printf 'PATH= CUDA_PATH=%q ' "$cuda" && printf '%q ' "${build[@]}")
    # The sides take turns, so that a change in the machine's speed falls on both.
    for run in $(seq "$runs"); do
        clock peer "rm -rf $scratch/peer" doxygen
        clock cold "rm -rf $scratch/site $scratch/cache" "$command"
        clock code "printf '\n/** Is new. */\nint added_$run(void);\n' >>'$edited'" "$command"
        clock text "sed -i 's/Is new/Is very new/' '$edited'" "$command"
        clock same true "$command"
    done
    rm -rf "$scratch/site" "$scratch/cache"
    awk -v name="$name" -v peer="$(median peer)" -v times="$(median cold) $(median code) $(median text) $(median same)" \
        -v used="$(memory "${build[@]}")" -v bare="$(memory "${bare[@]}")" 'BEGIN {
        printf "| %s | %.2f s |", name, peer
        count = split(times, each, " ")
        for (i = 1; i <= count; i++) printf " %.3f s (%.2f) |", each[i], peer / each[i]
        printf " %s | %s |\n", used, bare
    }'
done
