#!/usr/bin/env bash
# usage: side-by-side.sh COMMAND COMMAND
# Runs two shell commands at once, and prints the second's output after the first's.
set -uo pipefail
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# Through a pipe, since a background job would ignore Ctrl-C, and so would the tests' servers.
exec 3>&1
bash -c "$1" >&3 | bash -c "$2" >"$log" 2>&1
status=$?
cat "$log"
exit $status
