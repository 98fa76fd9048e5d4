"""Games with `to_move`, in our names, in the book's, and as easyAI has them."""

from collections import namedtuple

import pytest

import bestmove
from games import Matches, Seeded, matches, minimax

State = namedtuple("State", "left player")


class Textbook(bestmove.Game):
    """Matches, scored for X."""

    def start(self):
        return State(10, "X")

    def to_move(self, state):
        return state.player

    def moves(self, state):
        return Matches().moves(state.left)

    def play(self, state, take):
        return State(state.left - take, "O" if state.player == "X" else "X")

    def final_score(self, state):
        return 1 if state.player == "O" else -1


def textbook(**methods):
    return type("Changed", (Textbook,), {name: staticmethod(it) for name, it in methods.items()})()


@pytest.mark.parametrize("player", "XO")
def test_both_forms_are_the_same_game(player):
    for left in range(8):
        ours, theirs = (
            bestmove.solve(Matches(), left),
            bestmove.solve(Textbook(), State(left, player)),
        )
        assert (theirs.score, theirs.plies, theirs.line) == (ours.score, ours.plies, ours.line)
        assert theirs.to_move == player
    assert "X wins" in str(bestmove.tree(Textbook(), State(2, "X")))


@pytest.mark.parametrize("hinted", [False, True])
def test_random_games_with_double_moves_agree_with_minimax(hinted):
    for seed in range(20):
        plain = Seeded(seed)
        of_state, _ = minimax(plain)

        def play(state, move, plain=plain):
            to, again = plain.edges[state[0]][move]
            return to, state[1] if again else -state[1]

        game = matches(
            start=lambda: (59, 1),
            to_move=lambda state: state[1],
            moves=lambda state, plain=plain: plain.moves(state[0]),
            play=play,
            final_score=lambda state, plain=plain: plain.scores[state[0]] * state[1],
        )
        if hinted:
            game.estimate = lambda state, value=of_state: value(state[0])[0] * state[1]
            game.bounds = lambda state, it=game.estimate: (it(state), it(state) + 1)
        for sign in (1, -1):
            assert bestmove.solve(game, (59, sign)).score == of_state(59)[0], seed


def test_an_estimate_is_for_the_first_player():
    game = textbook(estimate=lambda _: 0.5)
    estimates = [bestmove.solve(game, State(99, it), depth=3).estimate for it in "XO"]
    assert estimates == [0.5, -0.5]


def margin(state):
    return 2 if Textbook().to_move(state) == "O" else -1


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"final_score": lambda _: -1}, "the same whoever made the last move"),
        ({"final_score": margin}, "asks whose turn it is"),
        ({"play": lambda it, take: bestmove.Again(State(it.left - take, "X"))}, "returned Again"),
        ({"start": lambda: State(10, "O")}, "here that is 'O'"),
        ({"to_move": lambda it: str(it.left)}, "one of two players"),
        ({"to_move": lambda _: None}, "`return` missing"),
        ({"to_move": None, "toMove": lambda it: it.player}, "name it to_move"),
    ],
)
@pytest.mark.parametrize("position", [None, State(1, "X")])
def test_a_game_that_mixes_the_forms_is_refused(methods, message, position):
    with pytest.raises(bestmove.GameError, match=message):
        bestmove.solve(textbook(**methods), position)


def test_a_game_may_say_that_it_means_it():
    game = textbook(final_score=lambda _: -1)
    game.scores_for_first_player = True
    assert bestmove.solve(game).outcome == "loss"


def test_scores_for_the_first_player_without_to_move_get_a_warning():
    with pytest.warns(RuntimeWarning, match="second player wins every ending.*to_move"):
        bestmove.solve(textbook(to_move=None))


class Book:
    """Matches in the book's names, with states that are not hashable."""

    initial = {"left": [10], "player": "MIN"}
    loss = -1

    def to_move(self, state):
        return state["player"]

    def actions(self, state):
        return [1, 2]

    def result(self, state, take):
        other = {"MAX": "MIN", "MIN": "MAX"}[state["player"]]
        return {"left": [max(0, state["left"][0] - take)], "player": other}

    def terminal_test(self, state):
        return state["left"] == [0]

    def utility(self, state, player):
        return self.loss if player == state["player"] else 1

    def display(self, state):
        print("|" * state["left"][0])


def test_the_books_own_names():
    report = bestmove.solve(Book())
    assert (report.rules, report.to_move, report.score, report.plies) == ("Book", "MIN", 1, 7)
    assert str(report).startswith("||||||||||\n")
    assert report.position.state == Book.initial
    assert bestmove.solve(Book(), {"left": [9], "player": "MAX"}).outcome == "loss"
    assert len(bestmove.table(Book())) == 20
    with pytest.raises(bestmove.GameError, match="sum to 0"):
        bestmove.solve(type("Halves", (Book,), {"loss": 0})())


def test_easy_ais_games():
    easy = pytest.importorskip("easyAI")
    from easyAI.games import GameOfBones, Knights, Nim

    def players():
        return [easy.AI_Player(easy.Negamax(1)), easy.Human_Player()]

    for game in [GameOfBones(players()), Nim(piles=(1, 2, 3)), Knights(players(), (4, 4))]:
        vars(game).update({"pile": 9} if hasattr(game, "pile") else {})
        before = str(bestmove.position(bestmove.easy_ai(game)))
        report = bestmove.solve(bestmove.easy_ai(game))
        assert str(bestmove.position(bestmove.easy_ai(game))) == before
        search = easy.Negamax(16)
        search(game)
        assert report.score == int(search.alpha / 100) * 100 != 0
        game.play_move(report.best_move)
        assert bestmove.solve(bestmove.easy_ai(game)).score == -report.score
    assert "20 bones left" in str(bestmove.position(bestmove.easy_ai(GameOfBones())))
    with pytest.raises(ValueError, match="instance of easyAI"):
        bestmove.easy_ai(Nim)
