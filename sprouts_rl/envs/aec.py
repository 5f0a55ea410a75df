"""The PettingZoo environment. It needs the `pettingzoo` extra."""

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from sprouts_rl.envs.board import RENDER_MODES, Board, check_render_mode
from sprouts_rl.game import Position

__all__ = ["SproutsAecEnv", "env"]


def env(**options: Any) -> AECEnv:
    """`SproutsAecEnv` in PettingZoo's check that calls come in order."""
    return OrderEnforcingWrapper(SproutsAecEnv(**options))


class SproutsAecEnv(AECEnv):  # type: ignore[misc]
    """Two players take turns, `player_0` first. The arguments are those of `SproutsEnv`."""

    metadata = {  # noqa: RUF012
        "name": "sprouts_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        spots: int = 6,
        rules: str = "normal",
        *,
        observation: str = "padded",
        max_moves: int | None = None,
        on_illegal: str = "forfeit",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        check_render_mode(render_mode)
        self._board = board = Board(spots, rules, max_moves, observation, on_illegal)
        self.render_mode = render_mode
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {a: spaces.Discrete(board.max_moves) for a in self.possible_agents}
        parts = {"observation": board.observer.space}
        parts["action_mask"] = spaces.MultiBinary(board.max_moves)
        self.observation_spaces = {a: spaces.Dict(parts) for a in self.possible_agents}

    @property
    def position(self) -> Position:
        return self._board.position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed is not needed."""
        self._board.reset(options)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        may_move = agent == self.agent_selection and not self.terminations.get(agent, True)
        return {"observation": self._board.observe(), "action_mask": self._board.mask() * may_move}

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("nobody passes in Sprouts: the action cannot be None")
        child = self._board.child_for(int(action))
        if child is not None:
            self._board.move_to(child)
        reward = -1.0 if child is None else self._board.last_mover_reward
        self.agent_selection = self.agents[1 - self.agents.index(mover)]
        self.rewards = {mover: reward, self.agent_selection: 0.0 - reward}
        self.terminations = dict.fromkeys(self.agents, reward != 0)
        self.infos[mover] = {"illegal_action": child is None}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return self._board.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
