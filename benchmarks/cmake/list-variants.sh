# usage: list-variants.sh FAMILY_FOLDER RUNTIME
# Prints a line for each variant, for CMake and the runner: program/name/source/definition.
#
# A variant is named after its file. If the family's modes.txt or else runtimes/RUNTIME-modes.txt
# lists modes, there is a program for each. MODE in a file's name then stands for every mode, and
# other files join the first.
family=${1##*/}
modes=$1/modes.txt
[ -f "$modes" ] || modes=${0%/*}/../runtimes/$2-modes.txt

for path in "$1/$2"/*.cpp; do
  [ -f "$path" ] || continue
  source=${path##*/}
  name=${source%.cpp}
  if [ ! -f "$modes" ]; then
    printf '%s\n' "$family-$2/$name/$source/"
    continue
  fi
  while read -r mode definition; do
    case $name in
      *MODE*) printf '%s\n' "$family-$2-$mode/${name%%MODE*}$mode${name#*MODE}/$source/$definition" ;;
      *) printf '%s\n' "$family-$2-$mode/$name/$source/" && break ;;
    esac
  done <"$modes"
done
