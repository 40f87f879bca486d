#!/bin/sh
# Usage: install-program.sh PROGRAM HOMEBREW_NAME
# Installs a program that the checks need, unless it is already on the PATH. Debian and conda-forge
# name the package as the program; conda-forge's goes into .programs, and it has no Chromium.
set -eu
has() { command -v "$1" >/dev/null 2>&1; }

has "$1" && exit 0
if has brew; then
    exec brew install "$2"
fi
for conda in micromamba mamba conda; do
    if has $conda && [ "$1" != chromium ]; then
        [ -d .programs/conda-meta ] && action=install || action=create
        exec $conda $action --yes --quiet --prefix "$PWD/.programs" \
            --override-channels --channel conda-forge "$1"
    fi
done
if has apt-get; then
    [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
    $as_root apt-get update -qq
    exec $as_root apt-get install --yes -qq --no-install-recommends "$1"
fi
echo "This needs $1 on the PATH: install it with your package manager." >&2
exit 1
