#!/usr/bin/env bash
# Makes sure that the tests have a Chromium. conda-forge has none.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/debian.sh

if have chromium || have chromium-browser || have google-chrome; then
  exit
elif can_install_debian_packages; then
  install_debian_packages chromium fonts-dejavu-core
else
  .venv/bin/playwright install --only-shell chromium ||
    fail "the tests need Chromium; put one on PATH as chromium"
fi
