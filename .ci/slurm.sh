#!/bin/bash
# Usage: slurm.sh start|stop FOLDER. A private one-node Slurm cluster on the loopback interface, as
# plain processes of the calling user. FOLDER holds all of its state; clients find it through
# SLURM_CONF=FOLDER/slurm.conf.
set -euo pipefail
PATH=$PATH:/usr/sbin
folder=$(realpath -m "$2")
export SLURM_CONF=$folder/slurm.conf
port=${EARSIM_SLURM_PORT:-26817}

stop() {
  local daemon pid
  [[ -f $SLURM_CONF ]] || return 0
  for daemon in slurmd slurmctld munged; do
    pid=$(cat "$folder/$daemon.pid" 2>/dev/null) || continue
    # A stale file may name a process that is not ours.
    grep -qsaF "$folder/" "/proc/$pid/cmdline" || continue
    [[ $daemon != slurmd ]] || scancel --user="$UID" || true
    kill "$pid"
    for _ in {1..100}; do
      grep -qsaF "$folder/" "/proc/$pid/cmdline" || break
      sleep 0.1
    done
  done
  rm -r "$folder"
}

# MaxArraySize is small so that a small sweep meets it.
write_configuration() {
  cat >"$SLURM_CONF" <<END
ClusterName=earsim
SlurmctldHost=${host%%.*}($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=4
NodeName=local NodeHostname=${host%%.*} NodeAddr=$address CPUs=2
PartitionName=all Nodes=local Default=YES State=UP
END
}

start() {
  # The daemons listen at the address of the host's name, and cannot be told another.
  host=$(uname -n)
  read -r address _ < <(getent ahostsv4 "$host") || true
  if [[ $address != 127.* ]]; then
    echo "'$host' is not a loopback address in /etc/hosts, so Slurm is not started" >&2
    return 1
  fi
  stop
  mkdir -p "$folder/state" "$folder/spool"
  chmod 700 "$folder"
  write_configuration
  mungekey --create --keyfile="$folder/munge.key"
  # --force: munged otherwise refuses a folder whose parents are not open to every user.
  munged --force --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
    --pid-file="$folder/munged.pid" --log-file="$folder/munged.log" \
    --seed-file="$folder/munged.seed"
  slurmctld -f "$SLURM_CONF"
  slurmd -f "$SLURM_CONF" -N local
  for _ in {1..150}; do
    [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]] && return
    sleep 0.2
  done
  echo "Slurm did not start:" >&2
  tail -n 10 "$folder"/*.log >&2
  stop
  return 1
}

case $1 in
  start) start ;;
  stop) stop ;;
  *) exit 2 ;;
esac
