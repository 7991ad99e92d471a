# Starts the file $2 of the built folder $1, whose files it also finds in its working folder.
build=$1 entry=$2
shift 2
ln -s "$build"/* . 2>/dev/null
PATH="$build/.judge/bin:$PATH"
case $entry in
    *.sh | *.bash) command -v bash >/dev/null && [ "$(head -c 2 "$build/$entry")" != '#!' ] && exec bash "$build/$entry" "$@" ;;
esac
exec "$build/$entry" "$@"
