#!/bin/sh
# Grades through a real Slurm on this one machine, in namespaces that end with the test.
set -u
PATH=$PATH:/usr/sbin
if [ "${1-}" != inside ]; then
    for program in slurmctld slurmd sbatch munged ip; do
        command -v $program >/dev/null || { echo "Not tested: there is no $program." && exit 77; }
    done
    apart="unshare --net --uts --pid --mount-proc --kill-child"
    $apart true 2>/dev/null || { echo "Not tested here: it needs root and namespaces." && exit 77; }
    exec $apart "$0" inside
fi
. tests/class/common.sh

echo localhost >/proc/sys/kernel/hostname
ip link set lo up && ip address add 127.0.0.2/8 dev lo
mkdir slurm
head -c 128 /dev/urandom >slurm/key && chmod 600 slurm/key
munged --force --key-file="$scratch/slurm/key" --socket="$scratch/slurm/munge" \
    --pid-file="$scratch/slurm/munge.pid" --log-file="$scratch/slurm/munge.log" \
    --seed-file="$scratch/slurm/munge.seed" 2>/dev/null
export SLURM_CONF="$scratch/slurm/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost
AuthInfo=socket=$scratch/slurm/munge
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$scratch/slurm
SlurmdSpoolDir=$scratch/slurm/spool
SlurmctldPidFile=$scratch/slurm/controller.pid
SlurmdPidFile=$scratch/slurm/node.pid
NodeName=localhost CPUs=2
PartitionName=all Nodes=localhost Default=YES
END
slurmctld -D >slurm/log 2>&1 &
slurmd -D >>slurm/log 2>&1 &

title="Slurm"
answer "the class/ada" "$stride"
answer "the class/bob" "$stride" no-loop
exits 0 "$clbook" grade "the class" --chapters 3.2 --out "bob's marks" --slurm 2 --sbatch "--time=5"
for _ in $(seq 600); do
    [ -n "$(squeue --noheader)" ] || break
    sleep 0.2
done
tail "bob's marks"/slurm/*.log slurm/log >out
says "Shard 1 of 2 is graded" "Shard 2 of 2 is graded" "0 of 2 students have new work"
has_line "bob's marks/grades.csv" "ada,ada,10,10,graded,10,0,0,,"
is "bob's marks/students/bob/result.json" '.exercises[0].findings[0].kind' wrong-answer

[ "$failures" -eq 0 ]
