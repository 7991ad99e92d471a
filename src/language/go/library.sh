# Leaves an archive of each named package of the standard library, and of all that those import.
set -e
export GOCACHE="$PWD/.cache" GOPATH="$PWD/.path"
unset HOME
go list -e -export -deps -f '{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}' "$@" >.archives
while read -r package archive; do
    mkdir -p "$(dirname "$package")"
    cp "$archive" "$package.a"
done <.archives
rm -rf .archives .cache .path
