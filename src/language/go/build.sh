# Compiles and links a program against the archives in $1. `go build` would compile the standard library anew each time.
set -e
library=$1
shift
export GOCACHE="$PWD/.cache"
# With no home, go keeps no telemetry.
unset HOME
go tool compile -p main -complete -pack -trimpath "$PWD" -I "$library" -o .main.a "$@"
go tool link -s -w -L "$library" -o program .main.a
rm -rf .main.a .cache
