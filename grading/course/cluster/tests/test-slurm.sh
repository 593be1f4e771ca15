#!/usr/bin/env bash
# Grades a class on a real Slurm cluster, while tasks are killed and requeued.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
if [[ ${1:-} != --on-cluster ]]; then
  exec "$here/private-slurm.sh" "$here/test-slurm.sh" --on-cluster
fi

PATH=$here/../../../../build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
export GRADEKIT_CACHE_DIR=$work/cache
mkdir "$work/it's 100% a \$course"
cd "$work/it's 100% a \$course"
cp -r "$here/../../classroom/tests/sum" .

fail() {
  echo "FAILED: $1" >&2
  tail -n 20 -- *.log out/state/shards/*.log >&2 || true
  exit 1
}

await() {
  for _ in {1..1200}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.1
  done
  fail "gave up waiting for: $*"
}

has_result() { compgen -G "out/state/shards/$1-of-3/results/*.json"; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
job_number() { grep -m 1 -oP 'as Slurm job \K\d+' run.log; }
same_as_single_run() { diff -r single out || fail "$1: the results are not those of a single run"; }

# Each program dawdles, so that a task is still at work when it is killed. Every third is wrong.
write_class() {
  echo id >roster.csv
  for student in {1..16}; do
    mkdir -p "class/s$student"
    sed -e '1i #include <unistd.h>' -e "s/int left = 0;/usleep($1 + $student); &/" \
      -e "s/left + right/& + $((student % 3 == 0)) * (right < 0)/" \
      sum/reference/main.cpp >"class/s$student/main.cpp"
    echo "s$student" >>roster.csv
  done
  echo absent >>roster.csv
}
write_class 400000
printf '[[manual]]\nstudent = "s3"\npoints = 1\nreason = "Style"\n' >policy.toml
inputs=(--roster roster.csv --policy policy.toml)
gradekit grade sum class --out single "${inputs[@]}" --jobs 4 >single.log
grep -q '^s3,7,10,' single/grades.csv || fail "the single run is wrong"

echo "One task is killed and one is requeued"
gradekit grade sum class --out out "${inputs[@]}" --slurm 3 --slurm-wait 2 >run.log 2>&1 &
driver=$!
await has_result 1
scancel --full --signal=KILL "$(job_number)_1"
await has_result 2
scontrol requeue "$(job_number)_2"
await grep -q "Submitted 1 shard again" run.log
scontrol show job "$(job_number)_2" | grep -q Restarts=1 || fail "task 2 was not requeued"
wait "$driver" || fail "the run failed"
same_as_single_run "after a kill and a requeue"

echo "A second run, in other shards, runs nothing and keeps the roster and the policy"
sed -i 's/"barriers": \[/&"not run again", /' {single,out}/results/*.json
rm {single,out}/pages/*
gradekit grade sum class --out single >single.log 2>&1
gradekit grade sum class --out out --slurm 2 --slurm-throttle 1 >run.log 2>&1 || fail "the second run failed"
grep -q "No grade moved" run.log || fail "a grade moved"
[[ $(grep -l "not run again" out/results/*.json | wc -l) == 16 ]] || fail "something ran again"
same_as_single_run "the second time"

echo "Tasks that end well with no results are a failure"
status=0
mkdir bin
printf '#!/bin/sh\nexec %s --parsable --output=/dev/null --wrap true\n' "$(command -v sbatch)" >bin/sbatch
chmod +x bin/sbatch
PATH=$PWD/bin:$PATH gradekit grade sum class --out out --slurm 2 --slurm-wait 1 >run.log 2>&1 || status=$?
((status == 2)) || fail "the exit code is $status"
grep -q "2 shards did not finish" run.log || fail "the shards are not named"
cmp single/grades.csv out/grades.csv || fail "the earlier grades were lost"

echo "A job that Slurm refuses is an error in Slurm's words"
SBATCH_PARTITION=absent gradekit grade sum class --out out --slurm 2 >run.log 2>&1 && fail "it ran"
grep -q "Slurm did not take the job.*invalid partition" run.log || fail "the cause is not named"

echo "Options reach sbatch, and a held job says so"
gradekit grade sum class --out out --slurm 2 --sbatch=--hold >run.log 2>&1 &
driver=$!
await grep -q "is held: JobHeldUser" run.log
scontrol release "$(job_number)"
wait "$driver" || fail "the released job failed"

echo "An interrupt cancels the array, and the same command resumes"
scontrol update PartitionName=all State=DOWN
gradekit grade sum class --out out --slurm 3 >run.log 2>&1 &
driver=$!
await job_number
kill -TERM "$driver"
wait "$driver" && fail "an interrupted run succeeded"
await queue_is_empty
scontrol update PartitionName=all State=UP
gradekit grade sum class --out out --slurm 3 >run.log 2>&1 || fail "it did not resume"
same_as_single_run "after an interrupt"

echo "A tournament on the cluster has the standings of a single run"
mkdir entries
for student in a b c; do
  cp -r "$here/../../../../reference/connect4" "entries/$student"
done
sed -i 's/^double Player::tournamentEvaluate(.*{$/& if (me()) return evaluate(board);/' entries/b/Player.cpp
gradekit tournament connect4 entries --out cup >single.log
grep -q '^b,[^,]*,3,3,' cup/standings.csv || fail "the single tournament is wrong"
gradekit tournament connect4 entries --out shared-cup --slurm 2 >run.log 2>&1 || fail "the tournament failed"
cmp {cup,shared-cup}/standings.csv || fail "the standings differ"
cmp {cup,shared-cup}/index.html || fail "the tournament's pages differ"

echo "All Slurm tests passed."
