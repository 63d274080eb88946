# usage: record-link.sh RECORD COMMAND...
# Links, and keeps the linker's list of the files that it read.
record=$1
shift
exec "$@" -Wl,--trace >"$record"
