# usage: gasnet-cxx.sh PREFIX COMPILER ARGUMENT...
# The compiler wrapper that GASNet lacks, from the pkg-config file of one conduit and thread mode.
prefix=$1
compiler=$2
shift 2

fail() {
  echo "$*" >&2
  exit 1
}

conduits=$(for path in "$prefix"/include/*-conduit; do
  [ -d "$path" ] && basename "$path" -conduit
done)
[ -n "$conduits" ] || fail "the GASNet in $prefix has no conduit"
conduit=${GASNET_CONDUIT:-$(echo "$conduits" | grep -x smp || echo "$conduits" | head -n 1)}

for mode in ${GASNET_THREADMODE:-seq par}; do
  for file in "$prefix"/lib*/pkgconfig/"gasnet-$conduit-$mode.pc"; do
    [ -f "$file" ] && break 2
  done
done
[ -f "$file" ] || fail "the GASNet in $prefix has no gasnet-$conduit-${GASNET_THREADMODE:-seq}.pc;" \
  "set GASNET_CONDUIT to one of:" $conduits

value() { sed -n "s/^GASNET_$1=//p" "$file"; }

set -f
case " $* " in
  *" -c "* | *" -E "*)
    exec $CXX_LAUNCHER "$compiler" $(value DEFINES) $(value INCLUDES) $(value MISC_CXXCPPFLAGS) \
      "-DPGASWATCH_GASNET_PREFIX=\"$prefix\"" "$@"
    ;;
esac
# A conduit that can be spawned by MPI names MPI's C wrapper as its linker.
linker=$(value LD)
case $linker in
  "$(value CC)" | "$(value CXX)") exec "$compiler" $(value LDFLAGS) "$@" $(value LIBS) ;;
  *) exec $linker $(value LDFLAGS) "$@" $(value LIBS) -lstdc++ ;;
esac
