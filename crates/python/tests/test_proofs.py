from collections import namedtuple

import pytest

import bestmove
from games import Matches, Squares, TicTacToe, matches


@pytest.mark.parametrize(
    ("game", "position", "claim"),
    [
        (Matches(), 100, (1, None)),
        (Squares(7), None, (None, -1)),
        (Squares(6, may_pass=True), None, (0, 0)),
        (TicTacToe(), (frozenset("a"), frozenset("e")), (0, 0)),
        (matches(final_score=lambda _: -5), 50, (5, 5)),
    ],
)
def test_a_proof_of_a_python_game_holds(tmp_path, game, position, claim):
    path = tmp_path / "value.proof.zst"
    written = bestmove.prove(game, position, out=path)
    checked = bestmove.check(path, game, position)
    assert (checked.at_least, checked.at_most) == claim
    assert checked.lines == written.lines
    assert checked.position == written.position == (position or game.start())


@pytest.mark.parametrize(
    ("game", "position", "moves"),
    [(TicTacToe(), (frozenset("e"), frozenset("b")), "a"), (Matches(), 21, [1])],
)
def test_check_takes_the_position_and_the_moves_as_prove_does(tmp_path, game, position, moves):
    path = tmp_path / "value.proof"
    written = bestmove.prove(game, position, moves=moves, out=path)
    checked = bestmove.check(path, game, position, moves=moves)
    assert checked.position == written.position != position
    assert (checked.at_least, checked.at_most) == (written.at_least, written.at_most)
    with pytest.raises(bestmove.ProofError, match="another position; give check the position"):
        bestmove.check(path, game, position)


def test_a_proof_of_a_later_position_is_not_taken_for_one_of_the_start(tmp_path):
    path = tmp_path / "value.proof"
    bestmove.prove(TicTacToe(), (frozenset("a"), frozenset("e")), out=path)
    with pytest.raises(ValueError, match="cannot name its position; give check the position"):
        bestmove.check(path, TicTacToe())
    written = bestmove.prove(TicTacToe(), moves="eb", out=path)
    assert bestmove.check(path, TicTacToe()).position == written.position


def test_what_is_no_files_name_is_refused(tmp_path):
    with pytest.raises(ValueError, match="out '': give a file"):
        bestmove.prove(Matches(), out="")
    with pytest.raises(ValueError, match="path: give"):
        bestmove.check(bestmove.prove(Matches(), out=tmp_path / "it.proof"), Matches())


def test_no_false_proof_passes(tmp_path):
    path = tmp_path / "value.proof"
    bestmove.prove(Matches(), 22, out=path)
    assert bestmove.check(path, Matches()).position == 22
    with pytest.raises(bestmove.ProofError, match="the proof fails"):
        bestmove.check(path, matches(final_score=lambda _: 1))
    with pytest.raises(bestmove.ProofError, match="another position"):
        bestmove.check(path, Matches(), 21)
    with pytest.raises(bestmove.ProofError, match=r"bestmove\.check\(path, game\)"):
        bestmove.check(path)
    text = path.read_text()
    for position, message in [("+\t22\t2", "fails"), ("+\tprint(1)\t1", "line 2: this is no")]:
        path.write_text(text.replace("+\t22\t1", position))
        with pytest.raises(bestmove.ProofError, match=message):
            bestmove.check(path, Matches())


def test_moves_with_one_text_and_with_tabs_are_kept_apart(tmp_path):
    class Take(int):
        def __str__(self):
            return "some\tmatches\n"

    game = matches(moves=lambda left: map(Take, range(1, min(left, 2) + 1)))
    bestmove.prove(game, 50, out=tmp_path / "it.proof")
    assert "+\t50\tsome\\tmatches#2\n" in (tmp_path / "it.proof").read_text()
    assert bestmove.check(tmp_path / "it.proof", game).at_least == 1


def test_a_proof_grows_in_step_with_the_game(tmp_path):
    Pile = namedtuple("Pile", "left")
    game = matches(
        moves=lambda pile: Matches().moves(pile.left),
        play=lambda pile, take: Pile(pile.left - take),
    )
    path, sizes = tmp_path / "it.proof", []
    for start in Pile(100), Pile(400):
        bestmove.prove(game, start, out=path)
        assert bestmove.check(path, game, start).at_least == 1
        sizes.append(path.stat().st_size)
    assert sizes[1] < 5 * sizes[0]


def test_a_check_names_the_game_that_it_was_given(tmp_path):
    bestmove.prove(matches(), out=tmp_path / "it.proof")
    assert bestmove.check(tmp_path / "it.proof", Matches()).rules == "Matches"


def test_prove_gives_up_in_time(tmp_path):
    with pytest.raises(bestmove.Error, match="out of time.*time="):
        bestmove.prove(Matches(), 10**9, out=tmp_path / "it.proof", time=0.01)
    assert not list(tmp_path.iterdir())


def test_a_stored_proof_of_version_1_holds(request):
    proof = bestmove.check(request.path.with_name("version-1.proof"), TicTacToe())
    assert (proof.at_least, proof.at_most) == (0, 0)


def test_a_proof_of_a_built_in_game_holds(tmp_path):
    path = tmp_path / "4x4.proof"
    bestmove.prove("othello", size=4, out=path)
    assert (bestmove.check(path).at_least, bestmove.check(str(path)).at_most) == (-10, -10)
    with pytest.raises(bestmove.ProofError, match="built in"):
        bestmove.check(path, Matches())
    path.write_text(path.read_text().replace("-10", "-8"))
    with pytest.raises(bestmove.ProofError, match="the proof fails"):
        bestmove.check(path)


def test_a_proof_replaces_no_other_file_and_leaves_no_part_behind(tmp_path):
    def fail(_):
        raise KeyError

    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="of another kind"):
        bestmove.prove(Matches(), out=tmp_path / "notes.txt")
    with pytest.raises(KeyError):
        bestmove.prove(matches(final_score=fail), out=tmp_path / "it.proof")
    assert [it.read_text() for it in tmp_path.iterdir()] == ["mine"]
