#!/bin/bash
# usage: faults.sh COMMAND...
#
# Runs COMMAND (the workload in faults.cpp) once for each mmap, mprotect and clone that its main
# thread makes, with strace making that one call fail. Each run must either finish, holding no more
# address space and descriptors than an undisturbed one, or refuse to start with one line of error.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAILED: $1, when $call number $number fails:"
  grep INJECTED "$scratch/trace"
  cat "$scratch/out" "$scratch/err"
  exit 1
}

read -r _ usual_kib usual_descriptors < <("$@" | tail -n 1)

for fault in mmap:ENOMEM mprotect:ENOMEM clone:EAGAIN; do
  call=${fault%:*}
  for ((number = 1; ; number++)); do
    status=0
    timeout -s KILL 20 strace -o "$scratch/trace" -e "trace=$call" \
      -e "inject=$call:error=${fault#*:}:when=$number" "$@" >"$scratch/out" 2>"$scratch/err" ||
      status=$?
    if ! grep -q INJECTED "$scratch/trace"; then
      ((status == 0 && number > 1)) || fail "strace cannot run the program, or sees no such call"
      break
    fi

    if ! grep -q started "$scratch/out"; then
      ((status == 2 || status == 127)) || fail "start-up ends with status $status"
      (($(wc -l <"$scratch/err") == 1)) || fail "start-up does not give one line of error"
      echo "$call: refused start-up" >>"$scratch/outcomes"
      continue
    fi
    ((status == 0)) || fail "the program ends with status $status"
    read -r _ kib descriptors < <(tail -n 1 "$scratch/out")
    ((kib <= usual_kib && descriptors == usual_descriptors)) ||
      fail "the program holds more than the usual $usual_kib KiB and $usual_descriptors descriptors"
    echo "$call: $(grep refused "$scratch/out" || echo "did without")" >>"$scratch/outcomes"
  done
done
sort "$scratch/outcomes" | uniq -c
