#!/bin/sh
# The sandbox lets no time stamp change, so this only makes the files that are missing.
for file; do
    case $file in
        -*) ;;
        *) [ -e "$file" ] || : >"$file" ;;
    esac
done
