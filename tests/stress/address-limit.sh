#!/bin/bash
# usage: address-limit.sh RUNTIME PROGRAM MEBIBYTES...
#
# Under each `ulimit -v`, PROGRAM must start as many threads on Bobbin's shared RUNTIME as on glibc.
# For that, Bobbin's reserve of address space must give way, and a thread may take no page more.
set -euo pipefail

runtime=$1 program=$2
shift 2

count() { # limit-in-MiB stack-in-KiB [loader...]
  (ulimit -v $(($1 * 1024)) && exec "${@:3}" "$program" until-refused $(($2 * 1024)))
}

status=0
for limit; do
  for stack in 8192 64; do
    bobbin=$(count "$limit" $stack "$runtime" --)
    glibc=$(count "$limit" $stack)
    echo "$limit MiB, stacks of $stack KiB: glibc $glibc threads, Bobbin $bobbin"
    ((bobbin >= glibc && bobbin > 0)) || status=1
  done
done
exit $status
