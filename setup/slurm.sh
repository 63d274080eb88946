#!/usr/bin/env bash
# Makes sure that the tests have Slurm's and MUNGE's daemons, and `ip` for the test cluster.
set -euo pipefail
cd "$(dirname "$0")/.."
source setup/debian.sh

PATH=$PATH:/usr/sbin
if have slurmctld && have slurmd && have munged && have ip; then
  exit
elif can_install_debian_packages; then
  install_debian_packages slurm-wlm munge iproute2
else
  echo "pgaswatch: without Slurm's daemons, the tests that need them are skipped" >&2
fi
