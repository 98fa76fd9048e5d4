"""The command line and the page, from a script and from a notebook."""

import io
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import bestmove
from bestmove import _progress
from chomp import Chomp, Faulty
from games import Counting, Matches, TicTacToe, matches

HERE = Path(__file__).parent
SCRIPT = str(HERE / "chomp.py")


@contextmanager
def started(*words, game="Chomp"):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command, environment = [sys.executable, *map(str, words)], os.environ | {"GAME": game}
    # A job in the background starts with Ctrl-C ignored.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, text=True, env=environment, cwd=HERE, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def run(*words, game="Chomp", typed=""):
    with started(*words, game=game) as process:
        output, errors = process.communicate(typed, timeout=120)
    return process.returncode, output, errors


def chomp(*words, **options):
    status, output, errors = run(SCRIPT, *words, **options)
    assert status == 0, errors
    return output


def test_the_module_is_the_command_line():
    status, output, _ = run("-m", "bestmove", "nim", "3", "4", "5", "--json")
    assert (status, json.loads(output)["best_move"]) == (0, "0:2")
    status, _, errors = run("-m", "bestmove", "nim", "--jsno")
    assert (status, "Usage: bestmove nim" in errors) == (2, True)


def test_a_script_solves_its_game():
    report = json.loads(chomp("--all", "--json"))
    assert (report["rules"], report["position"], report["outcome"]) == ("Chomp", "(4, 4, 4)", "win")
    assert [it["move"] for it in report["moves"] if it["outcome"] == "win"] == ["1:2"]
    assert json.loads(chomp("(4, 2, 2)", "--json"))["outcome"] == "loss"
    assert json.loads(chomp("--moves", "c2", "--json"))["position"] == "(4, 2, 2)"
    assert "Usage: python chomp.py [OPTIONS]" in chomp("--help")


def test_a_script_has_the_other_verbs(tmp_path):
    proof, record = tmp_path / "it.proof", tmp_path / "it.pgn"
    assert re.search(r"\b11\b", chomp("perft", "--depth", "1"))
    assert len(chomp("table").splitlines()) == 1 + 34
    assert "1:2*" in chomp("tree", "--depth", "1")
    assert json.loads(chomp("cluster", "--json"))["outcome"] == "win"
    chomp("build", "--db", tmp_path / "db")
    assert json.loads(chomp("--db", tmp_path / "db", "--json"))["method"] == "database"
    assert json.loads(chomp("stats", "--json"))["positions"] == 34
    chomp("prove", "--out", proof)
    assert "The proof holds" in chomp("check", proof)
    assert bestmove.check(proof, Chomp()).at_least == 1
    bestmove.prove(Chomp(), out=proof)
    assert "The proof holds" in chomp("check", proof)
    chomp("export", "--moves", "0:1 1:0", "--out", record)
    assert json.loads(chomp("review", record, "--json"))["deciding_move"]["move"] == "0:1"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["5"], "write it as the start is written: (4, 4, 4)"),
        (["('a',)"], "the game fails on it with TypeError"),
        (["--moves", "9:9"], "no such move"),
    ],
)
def test_bad_input_is_no_fault_of_the_game(words, cause):
    status, _, errors = run(SCRIPT, *words)
    assert (status, cause in errors, "Traceback" in errors) == (2, True, False), errors


def test_a_script_plays_and_keeps_its_tables():
    words = "play", "--computer-first", "--games", "1"
    status, output, errors = run(SCRIPT, *words, game="Telling", typed="(0, 1)\n")
    assert (status, errors) == (0, "asked\n")
    assert "Computer: 1:2 (c2)" in output
    assert re.search(r"1 +@ +@\* +@\* +@\*", output)
    assert "The computer wins." in output


@pytest.mark.parametrize(
    "verb",
    ["--all", "table", "cluster", "match perfect random", "play --computer-first", "review -"],
)
def test_an_exception_ends_any_verb_with_its_traceback(verb):
    status, _, errors = run(SCRIPT, *verb.split(), game="Faulty", typed="2:3 0:1\n")
    assert (status, errors.splitlines()[-1]) == (1, "ZeroDivisionError: mine"), errors
    assert "panicked" not in errors


def test_ctrl_c_ends_a_solve_and_a_games_memory_is_bounded():
    with started(SCRIPT, "--json", game="Endless") as process:
        assert process.stderr.readline() == "searching\n"
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=120)
    assert (process.returncode, json.loads(output)["exact"]) == (130, False), errors
    status, _, errors = run(SCRIPT, "--memory", "8M", game="Endless")
    assert (status, "--memory" in errors, "Traceback" in errors) == (1, True, False), errors


def page_of(process):
    url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]

    def ask(name, **fields):
        body = json.dumps({"game": "python", **fields} if name != "quit" else {}).encode()
        headers = {"Content-Type": "application/json"}
        request = Request(f"{url}api/{name}", None if name == "games" else body, headers)
        try:
            return json.load(build_opener(ProxyHandler({})).open(request, timeout=120))
        except HTTPError as error:
            return {"status": error.code, **json.load(error)}

    return ask


def test_the_page_has_the_board_and_answers_many_at_once():
    with started(SCRIPT, "serve", "--port", "0", game="Telling") as process:
        ask = page_of(process)
        assert [(it["game"], it["title"]) for it in ask("games")] == [("python", "Telling")]
        view = ask("position", moves=["1:2"])
        assert (view["board"]["kind"], view["legal"][0]) == (
            "grid",
            {"move": "0:1", "clicks": ["b1"]},
        )
        moves = [f"{r}:{c}" for r, c in Chomp().moves((4, 4, 4))]
        with ThreadPoolExecutor(6) as pool:
            outcomes = list(pool.map(lambda it: ask("solve", moves=[it])["outcome"], moves))
        assert outcomes == ["loss" if it == "1:2" else "win" for it in moves]
        assert ask("position", position="('a',)")["status"] == 400
        ask("quit")
        assert (process.wait(120), process.stderr.read()) == (0, "asked\n")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ([SCRIPT, "serve", "--port", "0"], 130),
        (["-c", "import bestmove, chomp; bestmove.serve(chomp.Faulty(), port=0)"], -signal.SIGINT),
    ],
)
def test_an_exception_ends_only_its_request_and_ctrl_c_ends_the_server(words, status):
    with started(*words, game="Faulty") as process:
        ask = page_of(process)
        assert ask("solve", moves=["2:3"]) == {"status": 500, "error": "ZeroDivisionError: mine"}
        assert ask("solve", moves=["1:2"])["outcome"] == "loss"
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == status
        assert 'raise ZeroDivisionError("mine")' in process.stderr.read()


def test_a_notebook_plays_by_input_and_print(monkeypatch, capsys):
    handler, game = signal.getsignal(signal.SIGINT), Counting(Matches())
    monkeypatch.setattr("sys.stdin", io.StringIO("3\nhint\n1\n1\n"))
    bestmove.play(game, 7, moves=[1], games=1)
    output = capsys.readouterr().out
    assert "Illegal move '3'" in output and "The computer wins." in output
    assert game.calls["moves", 4] == 1
    monkeypatch.setattr("sys.stdin", io.StringIO("0:2\n"))
    bestmove.play("nim", [2], games=1)
    assert "You win." in capsys.readouterr().out
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_state_cannot_act_on_the_terminal(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    bestmove.play(matches(moves=lambda _: []), "a\x1b[2Jb")
    assert "a\\u{1b}[2Jb" in capsys.readouterr().out


def test_a_notebooks_game_ends_with_exceptions(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    with pytest.raises(KeyboardInterrupt):
        bestmove.play(TicTacToe())
    with pytest.raises(ZeroDivisionError, match="mine"):
        bestmove.play(Faulty(), moves=[(2, 3)], computer_first=True)
    with pytest.raises(ValueError, match="unexpected argument '--colour'"):
        bestmove.play(Chomp(), colour="red")
    with pytest.raises(ValueError, match="give one of"):
        bestmove.serve("chess")


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"board": lambda _: None}, r"board\(\) returned None"),
        ({"board": lambda _: [1, 2]}, "list of rows"),
        ({"board": lambda _: ["X."], "clicks": lambda *_: "a"}, r"clicks\(\) returned 'a'"),
    ],
)
def test_a_wrong_board_is_named(methods, message):
    with pytest.raises(bestmove.GameError, match=message):
        bestmove.play(matches(**methods))


@pytest.mark.parametrize("call", [bestmove.solve, bestmove.play])
@pytest.mark.parametrize("game", [matches(play=lambda left, take: left + take), "othello"])
def test_a_long_solve_shows_progress_in_a_notebook(monkeypatch, call, game):
    class OutStream(io.StringIO):
        __module__ = "ipykernel.iostream"

        def write(self, text):
            super().write(text)
            if "position" in text:
                raise KeyboardInterrupt

    monkeypatch.setattr(_progress, "DELAY", 0)
    monkeypatch.setattr("sys.stderr", OutStream())
    options = {"computer_first": True} if call is bestmove.play else {}
    with pytest.raises(KeyboardInterrupt):
        call(game, exact=True, threads=1, **options, **({"size": 8} if game == "othello" else {}))
    assert re.fullmatch(r"\r\d+ s: .*positions?.*\r +\r", sys.stderr.getvalue())
