#!/bin/bash
# usage: address-limit.sh RUNTIME PROGRAM MEBIBYTES...
#
# Under each `ulimit -v`, counts the threads that PROGRAM can start on glibc and on Bobbin's shared
# RUNTIME. Bobbin's reserve of address space must give way. What remains of the difference is by
# design: a thread's TLS comes on top of its stack, where glibc takes it out of the stack, and the
# table of keys is larger. The check allows for those two, and for nothing else.
set -euo pipefail

runtime=$1 program=$2
shift 2
tls_kib=$(($(getconf PAGESIZE) * 2 / 1024))
keys_kib=2048

count() { # limit-in-KiB stack-in-KiB [loader...]
  (ulimit -v "$1" && exec "${@:3}" "$program" until-refused $(($2 * 1024)))
}

status=0
for mebibytes; do
  limit=$((mebibytes * 1024))
  for stack in 8192 64; do
    bobbin=$(count $limit $stack "$runtime" --)
    glibc=$(count $limit $stack)
    least=$(count $((limit - keys_kib)) $((stack + tls_kib)))
    echo "$mebibytes MiB, stacks of $stack KiB: glibc $glibc threads, Bobbin $bobbin (least $least)"
    ((bobbin >= least && bobbin > 0)) || status=1
  done
done
exit $status
