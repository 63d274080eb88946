#!/usr/bin/env bash
# Builds two versions of a runtime and one benchmark against each, and launches both in turns.
# case.sh says which. It needs git, CMake, a C++ compiler, and whatever the runtime's build needs.
set -eo pipefail
cd "$(dirname "$0")"
source ./case.sh
rounds=${ROUNDS:-5}

build_runtime() {
  local side=$1 commit=$2 work=$PWD/work/$1
  [ ! -e "$work/installed" ] || return 0
  rm -rf "$work"
  mkdir -p "$work/build" "$work/prefix"
  git init --quiet "$work/source"
  (
    cd "$work/source"
    git fetch --quiet --tags -- "$repository" '+refs/heads/*:refs/remotes/origin/*'
    git cat-file -e "$commit" 2>/dev/null || git fetch --quiet -- "$repository" "$commit"
    git checkout --quiet --detach "$commit"
    git submodule update --quiet --init --recursive
    export PGASWATCH_SOURCE=$work/source PGASWATCH_BUILD=$work/build
    export PGASWATCH_PREFIX=$work/prefix PGASWATCH_COMMIT=$commit
    for step in "${build_steps[@]}"; do bash -e -o pipefail -c "$step"; done
  )
  touch "$work/installed"
}

build() (
  side=$1
  "choose_$side"
  echo "Building the $side, $name"
  [ -z "$commit" ] || build_runtime "$side" "$commit"
  cmake -S benchmarks -B "work/$side/suite" "-DPGASWATCH_RUNTIMES=$runtime" \
    "-DPGASWATCH_${runtime}_WRAPPER=$prefix/bin/$wrapper"
  cmake --build "work/$side/suite" --parallel 2 --target "$program"
)

median() { sort -g | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'; }

# Prints the median of one launch's samples. The round's number moves its stack and its data.
measure() (
  "choose_$1"
  output=$(launch "$PWD/work/$1/suite/bin/$program" "$2") || true
  samples=$(sed -n 's/.*"status":"ok".*"samples":\[\([^]]*\)\].*/\1/p' <<<"$output" | sed -n 1p)
  [ -n "$samples" ] || { printf 'The %s gave no result:\n%s\n' "$1" "$output" >&2; exit 1; }
  tr , '\n' <<<"$samples" | median
)

build base >&2
build head >&2
rm -f work/*/medians
for ((round = 1; round <= rounds; round++)); do
  for side in base head; do measure $side $round >>"work/$side/medians"; done
done

printf '%s, median of %d launches each\n' "$series" "$rounds"
awk -v base="$(median <work/base/medians)" -v head="$(median <work/head/medians)" \
  -v unit="$unit" -v better="$better" 'BEGIN {
    printf "base: %.4g %s\nhead: %.4g %s\n", base, unit, head, unit
    ratio = better == "lower" ? head / base : base / head
    printf "The head costs %.3f times as much as the base.\n", ratio
  }'
