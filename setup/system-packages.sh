#!/usr/bin/env bash
# Installs the programs that pgaswatch calls, and creates .venv.
# From conda-forge into .venv/tools if micromamba, mamba or conda is at hand; else from Debian.
# PACKAGES=conda or PACKAGES=debian makes the choice by hand.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/debian.sh
source setup/conda.sh

tools=$PWD/.venv/tools

is_good_python() {
  "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

has_header() { c++ -E -x c++ - <<<"#include <$1>" >/dev/null 2>&1; }

from_conda() {
  [ -n "$conda" ] || fail "PACKAGES=conda needs micromamba, mamba or conda on PATH"
  # A data folder opens only with the major version of PostgreSQL that made it.
  local packages=(cmake fftw ninja nodejs 'openmpi=5' 'postgresql=18' valkey-server zlib)
  have git || packages+=(git)
  have valgrind || packages+=(valgrind)
  have c++ || have g++ || have clang++ || packages+=(gxx binutils)
  is_good_python python3 || packages+=('python=3.12' pip)
  install_conda_packages "$tools" "${packages[@]}"
}

from_debian() {
  local packages=()
  have git || packages+=(git)
  have c++ || packages+=(g++)
  have cmake || packages+=(cmake)
  have valgrind || packages+=(valgrind)
  have ninja || packages+=(ninja-build)
  has_header fftw3.h || packages+=(libfftw3-dev)
  has_header zlib.h || packages+=(zlib1g-dev)
  have npm || packages+=(nodejs npm)
  have oshcxx && have oshrun && oshcxx -E -x c++ - <<<'#include <shmem.h>' >/dev/null 2>&1 ||
    packages+=(libopenmpi-dev openmpi-bin)
  have valkey-server || have redis-server || packages+=(redis-server)
  have initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || packages+=(postgresql)
  is_good_python python3 || packages+=(python3-venv ca-certificates)
  [ ${#packages[@]} = 0 ] || install_debian_packages "${packages[@]}"
}

case ${PACKAGES:-${conda:+conda}} in
  conda) from_conda ;;
  debian | '') from_debian ;;
  *) fail "PACKAGES must be conda or debian" ;;
esac

for python in python3 "$tools/bin/python3" /usr/bin/python3; do
  if is_good_python "$python"; then exec "$python" -m venv .venv; fi
done
fail "found no Python 3.11 or later; put one on PATH, or install micromamba"
