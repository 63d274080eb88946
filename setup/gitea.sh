#!/usr/bin/env bash
# The forge of the tests. Debian has no Gitea, so without conda-forge its tests skip.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/conda.sh

prefix=$PWD/.venv/gitea
if [ ! -x "$prefix/bin/gitea" ] && [ -n "$conda" ]; then install_conda_packages "$prefix" gitea; fi
