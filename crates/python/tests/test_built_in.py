import json
import pickle
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import bestmove
from games import matches

FOUR_BY_FOUR = "-----OX--XO----- X"


def test_a_report_has_the_fields_of_the_json():
    report = bestmove.solve("nim", "3 4 5", all=True)
    assert (report.best_move, report.outcome, report.plies) == ("0:2", "win", 11)
    assert [it.move for it in report.moves if it.outcome == "win"] == ["0:2"]
    fields = "game rules position to_move over exact outcome score plies best_move line"
    assert list(report)[:11] == fields.split()
    assert json.loads(json.dumps(report)) == report
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    with pytest.raises(AttributeError, match="bestmove"):
        _ = report.bestmove


@pytest.mark.parametrize(
    ("game", "position", "options", "expected"),
    [
        ("nim", [1, 1], {"misere": True}, {"outcome": "win"}),
        ("takeaway", 0, {}, {"over": True, "outcome": "win"}),
        ("takeaway", 7, {"take": [1, 3, 4], "last_wins": True}, {"outcome": "loss"}),
        ("tictactoe", None, {"moves": ["b2", "b1"]}, {"outcome": "win", "to_move": "X"}),
        ("othello", None, {"size": "4x4"}, {"score": -10}),
        ("othello", None, {"size": (4, 4), "wld": True}, {"outcome": "loss"}),
        ("othello", None, {"board": FOUR_BY_FOUR}, {"score": -10}),
        ("othello", None, {}, {"rules": "free", "score": 0}),
        ("othello", [1, -1, 0, 1], {"turn": "O"}, {"rules": "free", "to_move": "O"}),
        ("othello", "f5d6", {"depth": 1}, {"rules": "standard", "exact": False}),
        ("morris", None, {"rules": "achi"}, {"best_move": "b2", "plies": 11}),
        ("morris", None, {"bar_center": True, "threads": 1, "memory": "64M"}, {"score": 0}),
        ("morris", None, {"white": ["a1", "b2"], "black": "c3"}, {"to_move": "black"}),
        ("nim", numpy.ones(2), {"misere": numpy.True_, "depth": 9.0}, {"outcome": "win"}),
        ("nim", pandas.Series([3, 4, 5]), {}, {"best_move": "0:2"}),
        ("tictactoe", [list("X.O"), list(".X."), list("...")], {}, {"position": "X.O/.X./..."}),
    ],
)
def test_the_command_lines_options_are_keywords(game, position, options, expected):
    report = bestmove.solve(game, position, **options)
    assert {name: report[name] for name in expected} == expected
    rules = {"rules": report.rules} if game == "morris" else {}
    again = bestmove.position(game, report.position, **rules)
    assert again.position == report.position
    assert not rules or again.rules == report.rules


@pytest.mark.parametrize(
    ("game", "position", "options", "message"),
    [
        ("chess", None, {}, "give one of takeaway"),
        ("nim", None, {}, "position: give"),
        ("nim", "3 x", {}, "position: "),
        ("nim", "3", {"missere": True}, "missere: .* misere"),
        ("nim", "3", {"all": "no"}, "all: give True or False"),
        ("nim", "3", {"time": float("nan")}, "time: give"),
        ("nim", "3", {"depth": -1}, "depth: give"),
        ("nim", "3", {"threads": 0}, "threads: give"),
        ("nim", "3", {"memory": "lots"}, "memory: give"),
        ("nim", "3", {"exact": True, "time": 1}, "exact: "),
        ("nim", 10**9, {"all": True}, "^all: this position has more"),
        ("tictactoe", None, {"moves": "b2 b2"}, "moves: move 2"),
        ("othello", None, {"size": 9}, "size: give"),
        ("othello", None, {"moves": "a1"}, "^moves: move 1"),
        ("othello", None, {"file": "no such file"}, "cannot open"),
        ("morris", None, {"rules": "none"}, "rules: "),
        ("nim", 1e17, {}, "position: "),
        ("nim", pandas.DataFrame([[3, 4, 5]]), {}, "position: .* not a DataFrame"),
        ("othello", [[1, -1], [0]], {}, "rows differ in length"),
        ("othello", [[1, -1], [0, 0]], {"size": 4}, "size: the position is 2x2"),
        ("othello", None, {"file": "my--size.txt"}, "^file 'my--size.txt': cannot open"),
    ],
)
def test_bad_input_is_a_value_error(game, position, options, message):
    with pytest.raises(ValueError, match=message):
        bestmove.solve(game, position, **options)


def test_the_rows_of_a_board_give_its_size():
    expected = bestmove.position("othello", "1 -1 0 0 0 1", size="2x3").position
    rows = [[1, -1, 0], [0, 0, 1]]
    for board, size in (rows, None), (numpy.array(rows), (2, 3)):
        assert bestmove.position("othello", board, size=size).position == expected
    assert bestmove.position("othello", board=rows).position == expected


def test_messages_name_keywords_and_not_flags(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text('[Black "Al"]\n[White "Cy"]\n[Variant "Nine Men\'s Morris"]\n\nb2 *\n')
    for game, options, message in [
        ("morris", {}, "needs rules=nine"),
        ("morris", {"rules": "nine", "record": 2}, "no record=2"),
        ("morris", {"rules": "nine", "player": "Bo"}, "^player='Bo'"),
    ]:
        with pytest.raises(ValueError, match=message):
            bestmove.review(game, file=path, **options)


def test_a_missing_database_is_named(tmp_path):
    with pytest.raises(bestmove.Error, match="`bestmove morris build --rules nine --db .* time="):
        bestmove.solve("morris", rules="nine", db=tmp_path)


def test_a_file_gives_a_list(tmp_path):
    path = tmp_path / "suite.obf"
    path.write_text(f"{FOUR_BY_FOUR}; -10;\r\n{FOUR_BY_FOUR[:-1]}O;\r\n", encoding="utf-16")
    reports = bestmove.solve("othello", file=path)
    assert [(it.record, it.score, it.expected) for it in reports] == [(1, -10, -10), (2, -10, None)]
    assert bestmove.solve("othello", str(path), record=2).to_move == "O"
    with pytest.raises(ValueError, match="several records.*record=N"):
        bestmove.tree("othello", file=path)


def test_review(tmp_path):
    moves = "b2 b1 a1 c3 a3 a2 c1"
    review = bestmove.review("tictactoe", moves=moves)
    assert (review.result, review.deciding_move.move, review.players[1].exact_loss) == (1, "b1", 1)
    assert bestmove.review("tictactoe", moves=moves, from_=3).moves[0].number == 3
    with pytest.raises(ValueError, match="from_: the last move is 7"):
        bestmove.review("tictactoe", moves=moves, from_=8)
    path = tmp_path / "club.pgn"
    path.write_text(
        "".join(f'[Black "{it}"]\n[White "Cy"]\n\n{moves} *\n\n' for it in ("Al", "Bo"))
    )
    assert [it.record for it in bestmove.review("tictactoe", file=path, player="Bo")] == [2]


def test_table():
    frame = pandas.DataFrame(bestmove.table("morris", rules="nodiag"))
    assert frame.outcome.value_counts().to_dict() == {"win": 2877, "draw": 1312, "loss": 1201}


def test_a_tables_rows_count_against_the_memory():
    assert len(bestmove.table("takeaway", 500, memory="1M")) == 501
    with pytest.raises(MemoryError, match="memory="):
        bestmove.table("takeaway", 5000, memory="1M")


def test_a_trees_file_is_refused_before_the_search(tmp_path):
    (tmp_path / "folder.svg").mkdir()
    for name, message in [("no/tree.svg", "no such folder"), ("folder.svg", "is a folder")]:
        with pytest.raises(ValueError, match=message):
            bestmove.tree(matches(moves=lambda _: 1 / 0), out=tmp_path / name)


def test_tree(tmp_path):
    tree = bestmove.tree("takeaway", 5, depth=1, out=tmp_path / "tree.dot")
    assert [(it.move, it.outcome) for it in tree.children] == [(it, "win") for it in "123"]
    assert (tmp_path / "tree.dot").read_text().startswith("digraph")
    with pytest.raises(ValueError, match="draw its top with depth="):
        bestmove.tree("tictactoe")


def test_the_learner_learns_and_keeps_its_games(tmp_path):
    store = tmp_path / "configs.txt"
    first, second = (bestmove.learn(2000, store=store, seed=seed) for seed in (1, 2))
    assert first.smart_wins + first.random_wins + first.ties == first.curve[-1].games == 2000
    assert second.smart_wins > first.smart_wins == bestmove.learn(2000, seed=1).smart_wins
    with pytest.raises(ValueError, match="leave out no_symmetry"):
        bestmove.learn(store=store, no_symmetry=True)


def elements(result, tag):
    return ElementTree.fromstring(result._repr_svg_()).findall(f".//{{*}}{tag}")


def test_boards_draw_themselves():
    assert len(elements(bestmove.position("othello", moves="f5"), "circle")) == 5
    heaps = elements(bestmove.solve("nim", "3 4 5"), "circle")
    assert [it.get("fill") != "#ccc" for it in heaps] == [False, True, True] + [False] * 9
    assert "10,000" in "".join(
        it.text or "" for it in elements(bestmove.solve("takeaway", 10**4), "text")
    )


def test_the_users_text_stays_text():
    text = "</text><script>&\x1b"
    game = matches(moves=lambda left: [text][:left], play=lambda *_: 0, picture=lambda _: text)
    for result in bestmove.position(game), bestmove.solve(game, all=True), bestmove.tree(game):
        assert any("</text><script>&" in (it.text or "") for it in elements(result, "text"))
        assert not elements(result, "script")
        assert "\x1b" not in str(result)


def test_a_file_gives_the_notes_and_fields_of_the_command_line(tmp_path):
    path = tmp_path / "mixed.txt"
    rows, board = "----\n-OX-\n-XO-\n----", "-----OX--XO----- X"
    path.write_text(f"{rows}\n\nBlack: Ann\nWhite: Bob\n{board}; -10;\n{board}; +2;\n")
    guessed, right, wrong = bestmove.solve("othello", file=path)
    assert "turn=" in guessed.notes[0] and "no side to move" in str(guessed)
    assert (right.players, right.as_expected, wrong.as_expected) == (["Ann", "Bob"], True, False)

    path.write_text('[Variant "Custom"] 1. b2 *')
    with pytest.raises(ValueError, match="trust_rules=True"):
        bestmove.solve("tictactoe", file=path)
    assert bestmove.solve("tictactoe", file=path, trust_rules=True)[0].to_move == "O"


def test_a_rules_file_stands_for_a_game(tmp_path):
    rules, proof = tmp_path / "pairs.toml", tmp_path / "pairs.proof"
    text = """size = 3
moves = [{ place = "anywhere" }]
ends = [{ line = 2, mover = "wins" }]
blocked = "draws"
"""
    rules.write_text(text, encoding="utf-16-le")
    with pytest.raises(ValueError, match="pairs.toml.*encoding"):
        bestmove.solve(rules)
    assert bestmove.solve(rules, encoding="utf-16le").plies == 3
    rules.write_text(text)
    assert len(bestmove.position(str(rules), width=4).legal) == 12
    with pytest.raises(ValueError, match="would replace"):
        bestmove.prove(rules, out=rules)
    assert rules.read_text() == text
    bestmove.prove(rules, out=proof)
    rules.unlink()
    assert bestmove.check(proof).game == "pairs"
