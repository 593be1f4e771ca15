#!/usr/bin/env bash
# Usage: private-slurm.sh COMMAND [ARGUMENT...]
#
# Runs a command beside a one-node Slurm cluster of its own. The daemons live in new network and
# process namespaces, so they can reach no other cluster, and all end with the command.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

if [[ ${1:-} != --inside ]]; then
  sudo=()
  ((EUID == 0)) || sudo=(sudo)
  exec "${sudo[@]}" unshare --net --pid --fork --kill-child --mount-proc "$0" --inside "$@"
fi
shift

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
chmod 755 "$home"
ip link set lo up
# getaddrinfo gives no answer, even for 127.0.0.1, on a host whose only address is that one.
ip address add 127.0.0.2/8 dev lo

mungekey --create --keyfile "$home/munge.key"
munged --force --key-file "$home/munge.key" --socket "$home/munge.socket" \
  --pid-file "$home/munge.pid" --log-file "$home/munge.log" --seed-file "$home/munge.seed"

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=private
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
KillWait=2
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES State=UP
END
# No cgroup is used, but slurmd loads a plugin anyway, and the one for version 2 needs systemd.
echo CgroupPlugin=cgroup/v1 >"$home/cgroup.conf"
mkdir "$home/state" "$home/spool"
slurmctld
slurmd -N node

for _ in {1..60}; do
  if [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; then
    "$@"
    exit
  fi
  sleep 0.5
done
echo "The private Slurm cluster did not start:" >&2
tail -n 20 "$home"/*.log >&2
exit 2
