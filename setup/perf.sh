#!/usr/bin/env bash
# Without perf, profiles come from Valgrind and the tests of perf are skipped.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/debian.sh

if ! have perf && can_install_debian_packages; then install_debian_packages linux-perf; fi
