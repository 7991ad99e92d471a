# Compiles and links a program against the archives in $1. `go build` would compile the standard library anew each time.
set -e
library=$1
shift
export GOCACHE="$PWD/.cache"
# With no home, go keeps no telemetry.
unset HOME
compile() { go tool compile -complete -pack -trimpath "$PWD" -I .packages -I "$library" "$@"; }
# The module's own packages come first, one on each line: its path and its files, with colons between.
if [ -e judge_packages.txt ]; then
    set -f
    while IFS=: read -r package files; do
        mkdir -p ".packages/$package"
        # shellcheck disable=SC2086
        (IFS=: && compile -p "$package" -o ".packages/$package.a" $files)
    done <judge_packages.txt
fi
compile -p main -o .main.a "$@"
go tool link -s -w -L .packages -L "$library" -o program .main.a
rm -rf .main.a .cache .packages
