# Builds a copy of the folder $1, which must leave the file $2 to run.
set -e
cp -RL "$1/." .
if [ -f build ]; then
    PATH="$1/.judge/bin:$PATH" ./build
fi
if [ ! -f "$2" ]; then
    echo "the build script left no file called $2" >&2
    exit 1
fi
# Only plain files are kept, so each link becomes a copy.
find . -type l -exec sh -c '[ ! -f "$1" ] || { cp -L "$1" .judge/copy && mv .judge/copy "$1"; }' sh {} \;
