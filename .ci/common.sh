# shellcheck shell=bash
# Sourced by a step. It moves to the checkout, and gives the step a scratch folder outside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tools=${XDG_CACHE_HOME:-$HOME/.cache}/geolect-ci

fail() {
  echo "$*" >&2
  exit 1
}

# same WHAT ACTUAL EXPECTED
same() {
  [[ $2 == "$3" ]] || fail "$1: expected '$3', got '$2'"
}

# near WHAT "LAT LON ..." LAT LON: within a hundredth of a degree, which is about a kilometre.
near() {
  awk -v lat="$3" -v lon="$4" '{ exit !(($1 - lat) ^ 2 + ($2 - lon) ^ 2 < 1e-4) }' <<<"$2" ||
    fail "$1: expected about $3 $4, got '$2'"
}

need_debian() {
  local as_root=()
  if (($(dpkg-query -W -f '${Status}\n' "$@" 2>/dev/null | grep -c ' ok installed') < $#)); then
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "$@" >/dev/null
  fi
}

# need_conda NAME ARGUMENT...: installs from conda-forge in $tools/NAME, for what Debian lacks.
need_conda() {
  local prefix=$tools/$1
  shift
  if [[ $(cat "$prefix/.installed" 2>/dev/null) != "$*" ]]; then
    command -v micromamba >/dev/null || fail "this step needs micromamba, to install $*"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
    echo "$*" >"$prefix/.installed"
  fi
}

# use_rust VERSION PACKAGE...: from here on, cargo is that release, with packages such as rust-src.
use_rust() {
  local version=$1 packages=(rust "${@:2}")
  need_conda "rust-$version" "${packages[@]/%/=$version}"
  export PATH=$tools/rust-$version/bin:$PATH CARGO_TARGET_DIR=$root/target/rust-$version
}

# One installation serves the phones, wasm32 and Windows, whose standard library is built from source.
use_cross_rust() {
  use_rust 1.93.1 rust-src rust-std-{aarch64-linux-android,aarch64-apple-ios,wasm32-unknown-unknown}
}

# Sets $geolect to the command as the tests have built it. `cargo build` would compile the library
# again, since the tests' dependencies turn on more features of the library's.
build_command() {
  cargo test --locked --quiet --all-features --test command --no-run
  geolect=$(realpath "${CARGO_TARGET_DIR:-target}/debug/geolect")
  export geolect
}

# blocks FILE LANGUAGE: the lines of its code blocks in that language.
blocks() {
  awk -v start='```'"$2" '$0 == "```" { inside = 0 } inside; $0 == start { inside = 1 }' "$1"
}

use_kotlin() {
  need_debian default-jdk-headless
  need_conda kotlin --no-deps kotlin=2.3.20 ktlint=1.8.0
  export JAVA_HOME=/usr/lib/jvm/default-java CONDA_PREFIX=$tools/kotlin
  PATH=$JAVA_HOME/bin:$CONDA_PREFIX/bin:$PATH
}

# For builds that show only that something compiles or starts.
build_unoptimised() {
  export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
}

# has_notices WHAT FOLDER FILE...: the folder has geolect's licence, every notice of its data, and those files.
has_notices() {
  local notice
  for notice in "$root"/LICENSE "$root"/data/{LICENSE,NOTICE}-* "${@:3}"; do
    cmp "$notice" "$(find "$2" -name "${notice##*/}" -print -quit)" || fail "$1 lacks $notice"
  done
}

# install_c_library OPTION...: installs it by the documented command, and sets $prefix and $libdir. It is
# staged in one place and then moved out of the checkout, since cargo-c rebuilds for each new destination.
# shellcheck disable=SC2120
install_c_library() {
  need_debian build-essential cmake pkg-config
  need_conda cargo-c cargo-c=0.10.19
  "$tools/cargo-c/bin/cargo-cinstall" cinstall --locked --features parallel "$@" \
    --prefix /opt/geolect --destdir "$root/target/staged"
  mv "$root/target/staged" "$work"
  prefix=$work/staged/opt/geolect
  libdir=$(dirname "$(find "$prefix" -name libgeolect.a)")
}

pkg_config() {
  PKG_CONFIG_SYSROOT_DIR=$work/staged PKG_CONFIG_LIBDIR=$libdir/pkgconfig pkg-config "$@" geolect
}

# build_example NAME OPTION...: builds a copy of examples/NAME against the installed library, in $work/NAME.
build_example() {
  cp -r "examples/$1" "$work/$1-source"
  local strict="-O1 -Wall -Wextra -Werror"
  CFLAGS="$strict -pedantic" CXXFLAGS=$strict \
    cmake -S "$work/$1-source" -B "$work/$1" -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING "${@:2}"
  cmake --build "$work/$1" --parallel 2
}

memcheck() {
  valgrind --quiet --error-exitcode=99 --leak-check=full --errors-for-leak-kinds=definite,indirect \
    --show-leak-kinds=definite,indirect "$@"
}

abi_version() {
  sed -n 's/^#define GEOLECT_ABI_VERSION //p' include/geolect.h
}

# A header without its comments and its release number.
declarations_of() {
  sed -E '/^ *(\/\/|\/?\*|$|#define GEOLECT_VERSION_)/d' "$1"
}

functions_of() {
  declarations_of "$1" | grep -oE '\bgeolect_\w+\(' | tr -d '(' | sort
}
