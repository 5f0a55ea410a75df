# At least, from each worker. Self-play goes on while the learner works, up to twice what that draws.
samples_per_iteration: 1000
steps_per_iteration: 16
batch_size: 256  # Of all workers together.
buffer_size: 200000
learning_rate: 0.025
policy_weight: 0.5
average_steps: 200  # Self-play and checkpoints use weights averaged over about this many steps.
