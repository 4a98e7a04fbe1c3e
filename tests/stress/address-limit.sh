#!/bin/bash
# usage: address-limit.sh RUNTIME PROGRAM MEBIBYTES...
#
# Under each `ulimit -v`, counts the threads that PROGRAM can start on glibc and on Bobbin's shared
# RUNTIME. Bobbin's reserve of address space must give way: it may not cost a single thread.
set -euo pipefail

runtime=$1 program=$2
shift 2

count() { # mebibytes stack-size [loader...]
  (ulimit -v $(($1 * 1024)) && exec "${@:3}" "$program" until-refused "$2")
}

status=0
for limit; do
  for stack_kib in 8192 64; do
    glibc=$(count "$limit" $((stack_kib * 1024)))
    bobbin=$(count "$limit" $((stack_kib * 1024)) "$runtime" --)
    echo "$limit MiB, stacks of $stack_kib KiB: glibc $glibc threads, Bobbin $bobbin"
    ((bobbin >= glibc)) || status=1
  done
done
exit $status
