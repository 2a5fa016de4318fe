# For `crosswalk run --profile slurm`. To name an account or partition, copy this folder, fill in
# default-resources, and pass the copy's path instead.
executor: slurm
jobs: 100
# Embedding and publishing run where the command does, on this many cores.
local-cores: 4
# Seconds for a shared file system to show what another host wrote.
latency-wait: 60
# squeue works on every cluster; sacct needs the accounting database.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
