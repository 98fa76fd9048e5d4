"""OpenSpiel's games, as games of this package."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ._game import Again, Game
from ._identity import Held
from ._keywords import plain

# In these, the text, the side to move, the legal moves and the number of moves made decide the rest
# of the game. In any other, such as chess or go, the earlier positions may count too.
GAMES_WITHOUT_MEMORY = frozenset(
    "breakthrough clobber connect_four dots_and_boxes gomoku havannah hex mancala mnk nim"
    " nine_mens_morris othello pentago quoridor tic_tac_toe ultimate_tic_tac_toe y".split()
)


def _is_same(one: Any, other: Any) -> bool:
    """Their texts differ where only one spells out a default."""
    rules = [(it.get_type().short_name, it.get_parameters()) for it in (one, other)]
    return str(one) == str(other) or rules[0] == rules[1]


class OpenSpielState(Held):
    """OpenSpiel's `state`, with the `player` whose turn it is, or would be if the game went on."""

    __slots__ = ("player",)

    def __init__(self, state: Any, player: int, identity: Hashable) -> None:
        super().__init__(state, (player, identity))
        self.player = player

    def __repr__(self) -> str:
        return f"OpenSpielState(history={self.state.history()})"


class OpenSpielGame(Game[OpenSpielState, int]):
    """OpenSpiel's `game`. Moves are its actions."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self._has_memory = game.get_type().short_name not in GAMES_WITHOUT_MEMORY

    def __str__(self) -> str:
        return str(self.game)

    def __repr__(self) -> str:
        return f"open_spiel({str(self.game)!r})"

    def _wrap(self, state: Any, last_player: int) -> OpenSpielState:
        is_over = state.is_terminal()
        player = 1 - last_player if is_over else state.current_player()
        if self._has_memory:
            return OpenSpielState(state, player, tuple(state.history()))
        future = state.returns() if is_over else state.legal_actions()
        return OpenSpielState(state, player, (str(state), state.move_number(), is_over, *future))

    def adopt(self, state: Any) -> OpenSpielState:
        """One of OpenSpiel's own states, as a state of this game."""
        if isinstance(state, OpenSpielState):
            state = state.state  # It may be of another game, or have been played on since.
        if not hasattr(state, "get_game") or not _is_same(state.get_game(), self.game):
            raise ValueError(f"position: give a state of {self.game}, or a list as moves=")
        history = state.full_history()
        return self._wrap(state.clone(), history[-1].player if history else 1)

    def start(self) -> OpenSpielState:
        return self._wrap(self.game.new_initial_state(), 1)

    def moves(self, state: OpenSpielState) -> list[int]:
        actions: list[int] = state.state.legal_actions()
        return actions

    def play(self, state: OpenSpielState, move: int) -> OpenSpielState | Again[OpenSpielState]:
        after = self._wrap(state.state.child(move), state.player)
        return Again(after) if after.player == state.player else after

    def final_score(self, state: OpenSpielState) -> int:
        score: int = state.state.returns()[state.player]  # A float, which must be whole.
        return score

    def score_range(self) -> tuple[float, float]:
        return self.game.min_utility(), self.game.max_utility()


def open_spiel(game: Any, /, **parameters: Any) -> OpenSpielGame:
    """One of OpenSpiel's games, given as itself or by its name and parameters.

    It must have two players who take turns, perfect information, no chance, and returns that sum
    to zero. A position of it is one of OpenSpiel's states, and a move is an action.
    """
    try:
        import pyspiel
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("this needs OpenSpiel: pip install open_spiel") from error

    if isinstance(game, str):
        name = game.partition("(")[0]
        if name not in pyspiel.registered_names():
            raise ValueError(f"OpenSpiel has no game {name!r}")
        try:
            settings = pyspiel.game_parameters_from_string(game)
            settings.update({key: plain(value) for key, value in parameters.items()})
            del settings["name"]
            game = pyspiel.load_game(name, settings)
        except (LookupError, RuntimeError, TypeError) as error:
            raise ValueError(f"OpenSpiel cannot load {game}: {error}") from error
    elif parameters or not isinstance(game, pyspiel.Game):
        raise ValueError("give one of OpenSpiel's games, or its name with any parameters")

    kind, kinds = game.get_type(), pyspiel.GameType
    obstacles = {
        f"{game.num_players()} players, not two": game.num_players() != 2,
        "moves that are not made in turn": kind.dynamics != kinds.Dynamics.SEQUENTIAL,
        "chance": kind.chance_mode != kinds.ChanceMode.DETERMINISTIC,
        "hidden information": kind.information != kinds.Information.PERFECT_INFORMATION,
        "returns that do not sum to zero": kind.utility != kinds.Utility.ZERO_SUM,
    }
    if found := [obstacle for obstacle, is_there in obstacles.items() if is_there]:
        raise ValueError(f"{kind.short_name} cannot be solved, as it has {'; '.join(found)}")
    return OpenSpielGame(game)
