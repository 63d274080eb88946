# usage: record-link.sh RECORD COMMAND...
# Links, and keeps what it takes to check the link and to repeat it in another layout: the linker's
# name and inputs, its map, and the folder and the command.
record=$1
shift
printf '%s\0' "$PWD" "$@" >"$record-command"
exec "$@" -Wl,-v,--trace -Xlinker "-Map=$record-map" >"$record"
