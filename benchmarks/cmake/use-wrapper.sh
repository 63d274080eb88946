# usage: use-wrapper.sh WRAPPER COMPILER ARGUMENT...
# Runs a runtime's compiler wrapper in place of the compiler.
wrapper=$1
compiler=$2
shift 2

# The harness was built by this compiler, and the one that a wrapper names may be absent.
# A launcher such as ccache goes inside the wrapper, where it sees the runtime's headers too.
launcher=${CMAKE_CXX_COMPILER_LAUNCHER:+$(echo "$CMAKE_CXX_COMPILER_LAUNCHER" | tr ';' ' ') }
if [ "${wrapper##*/}" = upcxx ]; then
  # UPC++ needs the compiler that built it, also behind mpicxx. Its -g would unsettle the code mode.
  set -- -codemode=O3 "$@"
else
  export OMPI_CXX="$launcher${OMPI_CXX:-$compiler}"
  export OSHMEM_CXX="$launcher${OSHMEM_CXX:-$compiler}"
  export MPICH_CXX="$launcher${MPICH_CXX:-$compiler}"
  export SHMEM_CXX="${SHMEM_CXX:-$compiler}"
fi

# GASNet has no wrapper. This tool, which every installation has, stands for one.
if [ "${wrapper##*/}" = gasnet_trace ]; then
  prefix=$(dirname "$(dirname "$(readlink -f "$wrapper")")")
  CXX_LAUNCHER=$launcher exec sh "${0%/*}/gasnet-cxx.sh" "$prefix" "$compiler" "$@"
fi

# Some wrappers set no rpath, and count on an activated environment to find their libraries.
case " $* " in
  *" -c "* | *" -E "*) ;;
  *)
    prefix=$(dirname "$(dirname "$(readlink -f "$wrapper")")")
    for folder in "$prefix/lib" "$prefix/lib64"; do
      if [ "$prefix" != /usr ] && [ -d "$folder" ]; then set -- "$@" "-Wl,-rpath,$folder"; fi
    done
    ;;
esac
exec "$wrapper" "$@"
