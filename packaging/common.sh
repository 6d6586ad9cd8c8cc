# shellcheck shell=bash disable=SC2034
# What each system's build starts with. It is sourced from the repository's root.

umask 022
target=${CARGO_TARGET_DIR:-target}
out=$target/packages
version=$(cargo pkgid --locked -p gridwright | sed 's/.*[#@]//')
host=$(rustc --print host-tuple)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"

python=python3
[[ $host != *windows* ]] || python=python

# copy_documents FOLDER: the manual and every licence.
copy_documents() {
    mkdir -p "$1"
    cp -R ./*.md LICENSE-APACHE LICENSE-MIT docs "$1"
    "$python" packaging/notices.py "$1/THIRD-PARTY-NOTICES.txt"
}
