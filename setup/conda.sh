# Shell functions for installing conda-forge's packages. Sourced by the other scripts here.

conda=$(command -v micromamba || command -v mamba || command -v conda ||
  echo "${MAMBA_EXE:-${CONDA_EXE:-}}")

# usage: install_conda_packages PREFIX PACKAGE...
install_conda_packages() {
  local prefix=$1 action=create
  shift
  [ ! -d "$prefix/conda-meta" ] || action=install
  echo "Installing from conda-forge: $*" >&2
  "$conda" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "$@" >&2
}
