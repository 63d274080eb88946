#!/usr/bin/env bash
# Makes sure that the tests have the `module` command. Without it, those that need it are skipped.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/debian.sh

if ! bash --login -c 'type module' >/dev/null 2>&1 && can_install_debian_packages; then
  install_debian_packages environment-modules
fi
