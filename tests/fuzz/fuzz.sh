#!/bin/bash
# fuzz.sh PROGRAM FOLDER TARGET|all [OPTION...] runs libFuzzer with those options on each target.
# FOLDER keeps the inputs that it learns, its logs, and any input that fails.
set -euo pipefail

program=$1 folder=$2 targets=$3
shift 3
tests=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
[[ $targets != all ]] || targets=$("$program" --list)

# seed TARGET FOLDER copies well-formed inputs to start from.
seed() {
  case $1 in
    assembler)
      cp "$tests/fuzz/seeds/assembler.asm" "$tests/isa/assembler/sample.asm" "$2"
      cat "$tests"/isa/assembler/cases/*.asm | csplit -sz -n 3 -f "$2/case" - '/^;;; /' '{*}'
      ;;
    image) cp "$tests/isa/assembler/sample.image" "$2" ;;
    mmf) cp "$tests"/samples/*.mmf "$tests"/fuzz/seeds/*.mmf "$2" ;;
    model) cp "$tests"/samples/*.model "$2" ;;
    tables) cp "$tests"/samples/*.tables "$2" ;;
    engines | hear_step | chip) ;; # Any bytes make a whole case.
    *) cp "$tests/fuzz/seeds/$1".* "$2" ;;
  esac
}

status=0
for target in $targets; do
  mkdir -p "$folder/$target"
  seed "$target" "$folder/$target"
  log=$folder/$target.log
  dictionary=$tests/fuzz/words/$target.dict
  options=("$@")
  [[ ! -f $dictionary ]] || options+=("-dict=$dictionary")
  # The time allows for a source that expands up to the assembler's limits.
  if UBSAN_OPTIONS=print_stacktrace=1 "$program" "--$target" "$folder/$target" -timeout=120 \
    -len_control=0 -print_funcs=0 -artifact_prefix="$folder/$target-" "${options[@]}" &>"$log"; then
    echo "$target: no finding. $(grep '^Done' "$log")"
  else
    grep -v '^#[0-9]' "$log" | cut -c-200
    echo "$target: FAILED; to repeat it: $program --$target FILE"
    status=1
  fi
done
exit $status
