#!/usr/bin/env bash
# usage: mpich.sh PREFIX [VERSION]
# Installs MPICH in a prefix of its own, so that it does not hide Open MPI.
set -euo pipefail
prefix=$(realpath --canonicalize-missing "$1")
version=${2:-}
cd "$(dirname "$0")/.."
source setup/debian.sh
source setup/conda.sh

if [ -x "$prefix/bin/mpiexec" ]; then
  exit
elif [ -n "$conda" ] && { [ -n "$version" ] || [ "${PACKAGES:-}" != debian ]; }; then
  install_conda_packages "$prefix" "mpich${version:+=$version}"
elif [ -n "$version" ]; then
  fail "MPICH $version comes from conda-forge; put micromamba, mamba or conda on PATH"
else
  # Open MPI outranks MPICH among Debian's alternatives, so mpicxx stays Open MPI's.
  have mpiexec.mpich || install_debian_packages mpich libmpich-dev
  mkdir -p "$prefix/bin"
  for tool in mpicxx mpiexec; do ln -sf "$(command -v $tool.mpich)" "$prefix/bin/$tool"; done
  ln -sf "$(command -v mpichversion)" "$prefix/bin"
fi
