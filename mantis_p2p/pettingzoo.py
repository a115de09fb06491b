"""Mantis Falls as a PettingZoo AEC environment. See docs/pettingzoo.md."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar

from mantis_p2p.bots.observation import Encoding
from mantis_p2p.rules import WINS_WHEN, Draft, Game, Move, Pack, load_pack

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"mantis_p2p.pettingzoo needs {error.name}. In a clone: pip install '.[rl]'. "
        "That takes Python 3.11 to 3.14, since PettingZoo does not install on 3.15."
    ) from None

__all__ = ["Encoding", "env", "raw_env"]


def env(
    players: int = 2,
    pack: Pack | None = None,
    render_mode: str | None = None,
    modules: Iterable[str] = (),
) -> Any:
    """A new environment, which refuses to be used before `reset`."""
    return OrderEnforcingWrapper(raw_env(players, pack, render_mode, modules))


class raw_env(AECEnv):  # type: ignore[misc]
    """One step is one `Decision`. A move of several steps stays private until it is whole."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "mantis_falls_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        pack: Pack | None = None,
        render_mode: str | None = None,
        modules: Iterable[str] = (),
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError('render_mode must be "ansi", "human" or None')
        self.render_mode = render_mode
        self.encoding = Encoding(players, load_pack(pack, modules))
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        actions, highs = len(self.encoding.actions), np.array(self.encoding.highs, np.int8)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highs, dtype=np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rng = Random()
        self._draft: Draft | None = None
        self._moves: list[Move] = []

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game. `options={"game": game}` goes on from a copy of that one instead."""
        if seed is not None:
            self._rng = Random(operator.index(seed))
        players, pack = self.encoding.players, self.encoding.pack
        given: Game | None = (options or {}).get("game")
        if given and not (given.ask and (given.state.players, given.state.pack) == (players, pack)):
            raise ValueError("the game must be unfinished, and of this pack and table size")
        first = self._rng.randrange(players)
        self._game = given.copy() if given else Game.new(pack, players, self._rng, first)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._moves = []
        self._ask_the_next()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(len(self.encoding.actions), np.int8)
        if self._draft and agent == self.agent_selection:
            view, decision = self._draft.view, self._draft.decision
            mask[list(self.encoding.options(view, decision))] = 1
        else:
            view, decision = self._game.view(self.possible_agents.index(agent)), None
        numbers = bytearray(self.encoding.observation(view, decision))
        return {"observation": np.frombuffer(numbers, np.int8), "action_mask": mask}

    def step(self, action: Any) -> None:
        if (draft := self._draft) is None:
            self._was_dead_step(action)
            return
        options = self.encoding.options(draft.view, draft.decision)
        if action is None or (number := operator.index(action)) not in options:
            legal = ", ".join(f"{each} ({self.encoding.actions[each]})" for each in options)
            raise ValueError(
                f"{self.agent_selection} cannot take action {action} at the decision "
                f'"{draft.decision.kind}". Its action_mask allows {legal}.'
            )
        if (move := draft.choose(options[number])) is not None:
            self._moves.append(move)
            self._ask_the_next()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """One line of what everyone can see."""
        view = self._game.view(None)
        parts = [f"turn {view.turn}"]
        for agent, road, wounds in zip(self.possible_agents, view.pawns, view.wounds, strict=True):
            parts.append(f"{agent}: road {road}, wounds {wounds}")
        if view.outcome:
            parts.append(f"winner: {view.outcome}")
        elif view.event or view.event_is_unseen:
            parts.append(f"event: {view.event.name if view.event else 'Unseen'}")
        if self.render_mode != "human":
            return " | ".join(parts)
        print(*parts, sep=" | ")
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _ask_the_next(self) -> None:
        game = self._game
        if game.ask and len(self._moves) == len(game.ask.seats):
            game.play(*self._moves)
            self._moves = []
        if game.ask:
            seat = game.ask.seats[len(self._moves)]
            self._draft = Draft(game.view(seat), self._rng)
            self.agent_selection = self.possible_agents[seat]
            return
        self._draft, view = None, game.view(None)
        for seat, agent in enumerate(self.possible_agents):
            role = str(view.role_of(seat))
            won = view.outcome == WINS_WHEN[role]
            self.rewards[agent] = 0 if view.outcome == "draw" else 1 if won else -1
            self.terminations[agent] = True
            self.infos[agent] = {"role": role, "outcome": view.outcome}
        self._accumulate_rewards()
