import pytest

import bestmove

GRID = bestmove.Grid(3, 3)
LINES = [frozenset(range(at, at + 3 * step, step)) for at, step in
         [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]]  # fmt: skip


class Plain(bestmove.Game):
    def start(self):
        return frozenset(), frozenset()

    def moves(self, state):
        return [] if self.final_score(state) else sorted(set(range(9)) - state[0] - state[1])

    def play(self, state, cell):
        return state[1], state[0] | {cell}

    def final_score(self, state):
        return -any(line <= state[1] for line in LINES)

    def score_range(self):
        return -1, 1


class Folded(Plain):
    def images(self, state):
        return [(turn(state[0]), turn(state[1])) for turn in GRID.symmetries]


def with_images(images):
    return type("Changed", (Plain,), {"images": staticmethod(images)})()


def test_images_save_work_and_change_no_value():
    plain, folded = (bestmove.solve(it, all=True) for it in (Plain(), Folded()))
    assert [it.score for it in folded.moves] == [it.score for it in plain.moves]
    assert folded.nodes < plain.nodes / 2


def test_wrong_images_are_caught():
    shifted = with_images(lambda state: [tuple(frozenset((c + 1) % 9 for c in it) for it in state)])
    with pytest.raises(bestmove.GameError, match="key"):
        bestmove.solve(shifted)
    for answer in (lambda state: state, lambda state: None):
        with pytest.raises(bestmove.GameError, match="give a list of states"):
            bestmove.solve(with_images(answer))


def test_a_symmetry_takes_every_usual_board():
    mirror = bestmove.Grid(3, 2).mirror
    assert mirror("ab.c..") == ".ba..c"
    assert mirror(("ab.", "c..")) == (".ba", "..c")
    assert mirror(((1, 2, 3), (4, 5, 6))) == ((3, 2, 1), (6, 5, 4))
    assert mirror(frozenset({0, 4})) == {2, 4}
    assert mirror(frozenset({(1, 0)})) == {(1, 2)}
    assert mirror(0b001_011) == 0b100_110
    assert len({turn("abcdefghi") for turn in GRID.symmetries}) == 8
    for wrong in ("abc", 1 << 6, frozenset({6}), None):
        with pytest.raises(ValueError, match="3 columns and 2 rows"):
            mirror(wrong)
