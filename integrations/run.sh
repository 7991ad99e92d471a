#!/usr/bin/env bash
# `judge run` for a CI job, whose clone may be shallow. All of its settings are optional:
#   JUDGE_CHANGED    a commit or branch for --changed
#   JUDGE_SHARD      K/N for --shard
#   JUDGE_ARGUMENTS  further arguments, one on each line
set -euo pipefail

arguments=("$@")
while read -r argument; do
    [ -z "$argument" ] || arguments+=("$argument")
done <<<"${JUDGE_ARGUMENTS:-}"
[ -z "${JUDGE_SHARD:-}" ] || arguments+=(--shard "$JUDGE_SHARD")

reaches() { git merge-base -- "$1" HEAD >/dev/null 2>&1; }
fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }

base=${JUDGE_CHANGED:-}
if [ -n "$base" ]; then
    if ! reaches "$base" && [ "$(git rev-parse --is-shallow-repository)" = true ]; then
        fetch --unshallow origin "$(git rev-parse HEAD)" || true
    fi
    if ! reaches "$base" && fetch -- origin "${base#origin/}"; then
        base=$(git rev-parse FETCH_HEAD)
    fi
    if reaches "$base"; then
        arguments+=("--changed=$base")
    else
        # Shards that split different sets would leave submissions out.
        [ -z "${JUDGE_SHARD:-}" ] || { echo "error: cannot fetch the history back to $base" >&2; exit 2; }
        echo "warning: cannot fetch the history back to $base, so everything is judged" >&2
    fi
fi

exec judge run "${arguments[@]}"
