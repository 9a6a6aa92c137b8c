#!/usr/bin/env bash
# Times gantrydoc beside Doxygen on five real libraries, and measures its memory beside libclang's bare parse.
# Both write HTML for every symbol, with no source pages or graphs, on as many threads as there are cores.
#
#   generator.sh GANTRYDOC [LIBRARY...]
set -euo pipefail
gantrydoc=$(realpath "$1")
shift
here=$(cd "$(dirname "$0")" && pwd)
cuda=${CUDA_PATH:-/usr/local/cuda}
cccl=$cuda/include/cccl
runs=${RUNS:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

llvm=$(find /usr/lib -maxdepth 1 -name 'llvm-*' -exec test -e {}/include/clang-c \; -print | sort -V | tail -n 1)
cc -O2 "$here/support/bare_parse.c" -I"$llvm/include" -L"$llvm/lib" -lclang -o bare_parse
resources=(-w -ferror-limit=0 -resource-dir "$llvm"/lib/clang/"${llvm##*-}")

# Each library is copied to in/, since a comment in it gets edited. These set what is documented, the header to edit,
# the include folders, and the bare parse's language and headers.
prepare() {
    rm -rf in && mkdir in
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
    cat >Doxyfile <<END
INPUT = ${inputs[*]}
RECURSIVE = YES
FILE_PATTERNS = *.h *.cuh *.inl
EXTENSION_MAPPING = cuh=C++
EXTRACT_ALL = YES
VERBATIM_HEADERS = NO
HAVE_DOT = NO
GENERATE_LATEX = NO
NUM_PROC_THREADS = $(nproc)
QUIET = YES
WARNINGS = NO
WARN_IF_DOC_ERROR = NO
END
}

# clock NAME PREPARATION COMMAND adds the time of one run to the file NAME.
clock() {
    hyperfine --style none --runs 1 --prepare "$2" --export-json times.json "$3" 2>/dev/null
    jq '.results[0].median' times.json >>"$1"
}

median() {
    jq -s 'sort | .[length / 2 | floor]' "$1"
    rm "$1"
}

# The largest of the command's processes.
megabytes() {
    /usr/bin/time -f %M -o memory "$@" >/dev/null 2>&1
    echo $(($(tail -n 1 memory) / 1024))
}

(($# > 0)) || set -- cuda.h libgit2 Eigen CUB Thrust
echo "Doxygen $(doxygen --version | cut -d' ' -f1), $(nproc) cores, the median of $runs runs; in brackets, times as fast as Doxygen."
echo "| Library | Doxygen | Empty cache | One comment edited | Nothing changed | Peak memory | Bare parse's |"
echo "| --- | --- | --- | --- | --- | --- | --- |"
for library; do
    prepare "$library"
    build=("$gantrydoc" build "${inputs[@]}" -o site --cache cache --format html --set output.source_pages=false -- "${flags[@]}")
    command=$(printf '%q ' "${build[@]}")
    # The sides take turns, so that a change in the machine's speed falls on both.
    for _ in $(seq "$runs"); do
        clock peer 'rm -rf html' doxygen
        clock cold 'rm -rf site cache' "$command"
        clock edit "grep -q '.brief ' $edited && sed -i '0,/.brief /s//&new /' $edited && sleep 0.1" "$command"
        clock same true "$command"
    done
    rm -rf site cache
    awk -v name="$library" -v peer="$(median peer)" -v times="$(median cold) $(median edit) $(median same)" \
        -v used="$(megabytes "${build[@]}")" \
        -v bare="$(megabytes ./bare_parse "${language[@]}" "${resources[@]}" "${flags[@]}" umbrella)" 'BEGIN {
        printf "| %s | %.2f s |", name, peer
        split(times, each, " ")
        for (i = 1; i <= 3; i++) printf " %.3f s (%.2f) |", each[i], peer / each[i]
        printf " %d MB | %d MB |\n", used, bare
    }'
done
