#!/bin/bash
# From the root of a checkout that all nodes see:  sbatch examples/train.sbatch preset=long
# Gloo and torchrun trust whoever reaches their ports: use this only on a network that you trust.
#SBATCH --job-name=sprouts
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=8
#SBATCH --time=03:00:00
#SBATCH --requeue
set -euo pipefail

# One torchrun for each node, with a worker for every two cores.
# With GPUs, add `#SBATCH --gpus-per-node=N` above, and use --nproc-per-node=gpu.
workers=$((SLURM_CPUS_PER_TASK / 2))
first_node=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)

export TORCH_DISABLE_SHARE_RDZV_TCP_STORE=1  # Or torch 2.13 hangs when a node comes back.

# A job that is requeued keeps its id, and so resumes its run.
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" .venv/bin/torchrun \
  --nnodes="$SLURM_JOB_NUM_NODES" --nproc-per-node="$workers" --max-restarts=3 \
  --rdzv-backend=c10d --rdzv-endpoint="$first_node:29400" --rdzv-id="$SLURM_JOB_ID" \
  scripts/train.py run_dir="runs/slurm-$SLURM_JOB_ID" "$@"
