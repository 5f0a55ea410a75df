# Learn from the search's estimates alone. They do better with curriculum.growth_iterations=100.
_target_: sprouts_rl.training.targets.SearchValues
