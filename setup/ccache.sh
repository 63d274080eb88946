#!/usr/bin/env bash
# Many tests build the suite from nothing. Without ccache they pass too, some minutes later.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/debian.sh

if ! have ccache && can_install_debian_packages; then install_debian_packages ccache; fi
