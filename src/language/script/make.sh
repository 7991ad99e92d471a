# Runs a project's Makefile, and leaves its executable as .judge/program.
# $1 is the path of the source with `main`. The other arguments are flags for every run of a compiler, but for
# the object file of the leak check, which asks for a sanitized build.
main=$1
shift
cd -P . || exit

# Each usual name of a compiler leads to one that is installed. The Makefile's own flags win over -O2, but a warning
# of this compiler does not stop the build, and the only sanitizers are those that the problem asks for.
mkdir .judge/bin
for flag; do case $flag in */judge_leaks.o) export JUDGE_LEAKS="$flag" ;; esac; done
[ -z "$JUDGE_LEAKS" ] || set -- "$@" "-fdebug-prefix-map=$PWD=/proc/self/cwd"
for flag; do [ "$flag" = "$JUDGE_LEAKS" ] || printf '%s\n' "$flag"; done | sed 's/[\\ "'\'']/\\&/g' >.judge/flags
# What is compiled from the main source gets a mark, which stays even in a stripped executable.
mark='built from the main source'
echo "#ident \"$mark\"" >.judge/mark.h
export JUDGE_MAIN="$PWD/$main" JUDGE_FILES="$PWD/.judge"
for name in cc gcc clang c++ g++ clang++; do
    case $name in *++) usual=g++ ;; *) usual=gcc ;; esac
    real=$(command -v "$name" || command -v "$usual") || continue
    cat >".judge/bin/$name" <<END
#!/bin/sh
: >"\$JUDGE_FILES/used"
for word; do [ ! "\$word" -ef "\$JUDGE_MAIN" ] || set -- "\$@" -include "\$JUDGE_FILES/mark.h"; done
leaks=\$JUDGE_LEAKS
[ -z "\$leaks" ] || for word; do
    shift
    case \$word in -c | -E | -S | -M | -MM | -r | -shared) leaks= ;; -s | -static | -static-pie) continue ;; esac
    set -- "\$@" "\$word"
done
exec "$real" -O2 -DONLINE_JUDGE \${leaks:+"\$leaks"} "\$@" -fno-sanitize=all "@\$JUDGE_FILES/flags" -Wno-error
END
done
chmod +x .judge/bin/*

# Files come with no modes and no times, and what an earlier build left may be from another machine.
find . -type f \( -name '*.d' -o -name '*.gch' \) -delete
find . -type f ! -path './.judge/*' -exec sh -c 'for file; do [ "$(head -c 2 "$file" | tr -d "\0")" != "#!" ] || chmod +x "$file"; done' sh {} +
PATH="$PWD/.judge/bin:$PATH" make --always-make --silent --no-print-directory >&2 || exit

# The executables that hold a text.
holding() {
    find . -type f -perm -u+x ! -name '*.so' ! -name '*.so.*' | sort | while read -r file; do
        if [ "$(head -c 4 "$file" | tail -c 3)" = ELF ] && grep -qaFw -e "$1" "$file"; then echo "$file"; fi
    done
}
# Keeps the executables for which a command succeeds, if there are any.
prefer() {
    kept=$(echo "$made" | while read -r file; do if "$@" "$file"; then echo "$file"; fi; done)
    made=${kept:-$made}
}
name=${main##*/}
is_plain() { case $1 in *[Tt]est* | *[Dd]ebug*) false ;; esac }
is_named() { [ "${1##*/}" = "${name%.*}" ]; }

made=$(holding "$mark")
# A compiler that is called by another name leaves no mark, but does record the source's name. Nor does it sanitize.
[ -n "$made$JUDGE_LEAKS" ] || [ -e .judge/used ] || made=$(holding "$name")
if [ -z "$made" ]; then
    echo "make built no executable from $main" >&2
    exit 1
fi
prefer is_plain
prefer is_named
if [ "$(echo "$made" | wc -l)" -gt 1 ]; then
    printf 'make left several executables, and nothing tells which one to run:\n%s\n' "$made" >&2
    exit 1
fi
mv "$made" .judge/program
find . -type f -name '*.o' -delete
