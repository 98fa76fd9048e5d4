import pytest

import bestmove

CLUB = """\
[Black "Ann"][White "Bo"][Result "1-0"] 1. f5 d6 1-0
[Black "Bo"][White "Ann"][Result "1-0"] 1. d3 c5 1-0
"""


def test_games_are_exported_counted_and_annotated(tmp_path):
    club, out = tmp_path / "club.pgn", tmp_path / "club.sgf"
    club.write_text(CLUB)
    assert bestmove.export("othello", club, out=out) == 2
    [reply] = bestmove.openings("othello", file=out, moves="f5")
    assert (reply.move, reply.games, reply.wins, reply.losses) == ("d6", 2, 0, 2)
    assert [it.games for it in bestmove.openings("othello", out, player="Ann")] == [1]

    bestmove.review("tictactoe", moves="b2 b1", out=out)
    assert "(;W[b1]C[Value: loss" in out.read_text()


def test_a_failed_export_leaves_the_old_file(tmp_path):
    club, out = tmp_path / "club.pgn", tmp_path / "old.pgn"
    club.write_text(CLUB + '[Black "Cy"] 1. f5 f5 *')
    out.write_text("old")
    with pytest.raises(ValueError, match="line 3"):
        bestmove.export("othello", club, out=out)
    with pytest.raises(ValueError, match="would replace"):
        bestmove.export("othello", out, out=out)
    assert out.read_text() == "old"
