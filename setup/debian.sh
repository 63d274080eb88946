# Shell functions for installing Debian's packages. Sourced by the other scripts here.

have() { command -v "$1" >/dev/null; }

fail() {
  echo "pgaswatch: $1" >&2
  exit 3
}

can_install_debian_packages() { have apt-get && { [ "$(id -u)" = 0 ] || have sudo; }; }

install_debian_packages() {
  can_install_debian_packages ||
    fail "cannot install $* without apt-get and root; with micromamba on PATH no root is needed"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --quiet --yes)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  echo "Installing from Debian: $*" >&2
  "${apt[@]}" update >&2
  "${apt[@]}" install --no-install-recommends "$@" >&2
}
