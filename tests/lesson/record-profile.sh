#!/bin/bash
# Prints profiled.txt: what Nsight Compute reads while the lessons' kernels run on this card.
#   record-profile.sh build/release/bin/test-lesson
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

metrics=$(printf 'l1tex__%s.sum,' t_sectors_pipe_lsu_mem_global_op_{ld,st} \
  data_pipe_lsu_wavefronts_mem_shared_op_{ld,st} data_bank_conflicts_pipe_lsu_mem_shared_op_{ld,st})
ncu --clock-control none --target-processes application-only --metrics "${metrics%,}" \
  --csv --print-units base --log-file "$work/metrics" \
  "$1" --gtest_also_run_disabled_tests --gtest_filter='*LaunchForTheProfiler' >"$work/launches" ||
  { cat "$work/metrics" "$work/launches" >&2; exit 1; }

echo "# Nsight Compute $(ncu --version | awk '/^Version/ {print $2}')," \
  "on $(sed -n 's/^card //p' "$work/launches"). Each row sums the launches of one run."
echo "# lesson, variant, block size; load and store sectors; load and store wavefronts; conflicts"
awk -F '","' '
  FNR == NR {
    if (sub(/^launch /, "")) { if (!seen[$0]++) runs[++count] = $0; run_of[launches++] = $0 }
    next
  }
  /l1tex__/ {
    value = $NF
    gsub(/[",]/, "", value)
    column = /bank_conflicts/ ? 5 : (/sectors/ ? 1 : 3) + (/op_st/ ? 1 : 0)
    sums[run_of[substr($1, 2) + 0], column] += value
  }
  END {
    for (r = 1; r <= count; ++r) {
      printf "%s", runs[r]
      for (column = 1; column <= 5; ++column) printf " %d", sums[runs[r], column]
      print ""
    }
  }' "$work/launches" "$work/metrics"
