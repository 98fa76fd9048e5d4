import random

import numpy
import pytest

import bestmove

pyspiel = pytest.importorskip("pyspiel")
minimax = pytest.importorskip("open_spiel.python.algorithms.minimax")

# Each with the most plies that are left to solve, after a random opening.
GAMES = {
    "tic_tac_toe": 9,
    "nim(pile_sizes=1;2;3)": 9,
    "connect_four(rows=3,columns=3,x_in_row=3)": 9,
    "mnk(m=3,n=2,k=2)": 9,
    "hex(board_size=3)": 7,
    "y(board_size=3)": 9,
    "havannah(board_size=2)": 9,
    "clobber(rows=3,columns=3)": 9,
    "breakthrough(rows=4,columns=2)": 20,
    "dots_and_boxes(num_rows=1,num_cols=2)": 9,
    "dots_and_boxes(num_rows=2,num_cols=2,utility_margin=true)": 7,
    "go(board_size=2,komi=0.5)": 9,
    "amazons(board_size=6)": 8,
    "mancala": 5,
    "othello": 6,
}


@pytest.mark.parametrize("name", GAMES)
def test_values_agree_with_openspiels_own_search(name):
    game = bestmove.open_spiel(name)
    for seed in range(3):
        rng, states = random.Random(seed), [game.game.new_initial_state()]
        while not states[-1].is_terminal():
            states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
        state = states[max(0, len(states) - 1 - GAMES[name])]
        report, player = bestmove.solve(game, state), state.current_player()
        assert report.score == minimax.alpha_beta_search(game.game, state, None, 999, player)[0]
        for action in report.line:
            state.apply_action(action)
        assert state.is_terminal() and state.returns()[player] == report.score


def test_states_with_one_text_differ_by_the_side_to_move():
    game = bestmove.open_spiel("dots_and_boxes", num_rows=1, num_cols=3)
    players = {}
    for row in bestmove.table(game):
        players.setdefault(str(row.position), set()).add(row.position.player)
    assert {0, 1} in players.values()


def test_a_position_must_be_of_the_same_rules_however_they_are_spelt():
    game = bestmove.open_spiel("connect_four", rows=numpy.int64(3), columns=3, x_in_row=4)
    assert repr(game) == "open_spiel('connect_four(columns=3,rows=3,x_in_row=4)')"
    state = pyspiel.load_game("connect_four(rows=3,columns=3)").new_initial_state()
    position = bestmove.position(game, state).position
    assert position == game.start()
    with pytest.raises(ValueError, match="give a state of"):
        bestmove.solve(bestmove.open_spiel("connect_four", rows=2, columns=2), position)


def test_the_state_of_an_answer_may_be_played_on():
    game = bestmove.open_spiel("nim(pile_sizes=1;2)")
    report = bestmove.solve(game)
    report.position.state.apply_action(report.best_move)
    assert (report.outcome, bestmove.solve(game, report.position).outcome) == ("win", "loss")


def test_states_of_a_game_with_a_memory_differ_by_their_history():
    def after(name, *actions):
        return bestmove.position(bestmove.open_spiel(name), moves=actions).position

    assert after("tic_tac_toe", 0, 4, 8) == after("tic_tac_toe", 8, 4, 0)
    assert after("go(board_size=3)", 0, 4, 8) != after("go(board_size=3)", 8, 4, 0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("kuhn_poker", "hidden information"),
        ("backgammon", "chance"),
        ("matrix_rps", "not made in turn"),
        ("chinese_checkers(players=3)", "3 players"),
        ("no_such_game", "has no game"),
        ("nim(heaps=3)", "cannot load"),
        ("nfg_game", "cannot load"),
    ],
)
def test_other_games_are_refused_by_name(name, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        bestmove.open_spiel(name)
    assert name.partition("(")[0] in str(caught.value)


def test_random_othello_games_have_openspiels_moves_and_results():
    rng, passes = random.Random(0), 0
    for _ in range(8):
        state, moves = pyspiel.load_game("othello").new_initial_state(), []
        while not (ours := bestmove.position("othello", moves=moves)).over:
            actions = {state.action_to_string(it): it for it in state.legal_actions()}
            assert sorted(ours.legal) == sorted(actions)
            assert ours.to_move == "XO"[state.current_player()]
            moves.append(rng.choice(ours.legal))
            state.apply_action(actions[moves[-1]])
        assert state.is_terminal()
        assert state.returns()["XO".index(ours.to_move)] == (ours.score > 0) - (ours.score < 0)
        passes += moves.count("pass")
    assert passes > 0
