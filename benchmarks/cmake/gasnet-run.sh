#!/bin/sh
# usage: gasnet-run.sh -n RANKS [-N NODES] COMMAND...
# Starts a program of the suite with the spawner of the conduit that it was built for.
fail() {
  echo "gasnet-run.sh: $*" >&2
  exit 2
}

ranks='' nodes=''
while [ $# -gt 1 ]; do
  case $1 in
    -n) ranks=$2 ;;
    -N) nodes=$2 ;;
    *) break ;;
  esac
  shift 2
done
[ -n "$ranks" ] || fail "usage: gasnet-run.sh -n RANKS [-N NODES] COMMAND..."

keyword() { LC_ALL=C grep -aoE -m1 "[\$]$1: [^\$]+ [\$]" -- "$2" | sed -n '1s/^[^ ]* \(.*\) .$/\1/p'; }

conduit=''
for program; do
  [ -f "$program" ] && conduit=$(keyword GASNetConduitName "$program" | tr '[:upper:]' '[:lower:]')
  [ -n "$conduit" ] && break
done
[ -n "$conduit" ] || fail "no GASNet program in: $*"

[ "$conduit" = smp ] && GASNET_PSHM_NODES=$ranks GASNET_SMP_SPAWNER=fork exec "$@"
spawners=$(keyword PgaswatchGASNetPrefix "$program")/bin
[ "$conduit" = udp ] && exec "$spawners/amudprun" -np "$ranks" "$@"
exec "$spawners/gasnetrun_$conduit" -n "$ranks" ${nodes:+-N "$nodes"} "$@"
