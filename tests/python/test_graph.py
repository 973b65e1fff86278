import random

import pytest
import quod


def by_brute_force(graph, stuck):
    fates = {position: stuck for position, options in graph.items() if not options}
    for _ in graph:
        for position, options in graph.items():
            after = [fates.get(option) for option in options]
            if "loses" in after:
                fates[position] = "wins"
            elif options and set(after) == {"wins"}:
                fates[position] = "loses"
    return {position: fates.get(position, "draws") for position in graph}


@pytest.mark.parametrize("stuck", ["loses", "wins", "draws"])
def test_random_graphs_agree_with_brute_force(stuck):
    dice = random.Random(5)
    for _ in range(60):
        graph = {name: dice.sample("abcdefg", dice.randrange(3)) for name in "abcdefg"}
        fates = by_brute_force(graph, stuck)
        answer = quod.solve("a", moves=graph.get, stuck=stuck)
        assert answer.value == {"wins": "first", "loses": "second", "draws": "draw"}[fates["a"]], graph
        assert sorted(answer.winning_moves) == sorted(p for p in graph["a"] if fates[p] == "loses"), graph


def test_the_answer_says_what_it_covers(tmp_path):
    answer = quod.solve(10, moves=lambda n: [n - k for k in (1, 2) if k <= n])
    assert (answer.wins, answer.best_option, answer.grundy) == (True, 9, 1)
    assert "covers only the graph that `moves` gave, of 11 positions" in repr(answer)
    answer.save_proof(tmp_path / "proof", tmp_path / "graph.quod")
    assert quod.load(tmp_path / "graph.quod").check(tmp_path / "proof")[0] == "first"


def test_a_graph_replaces_only_an_earlier_graph(tmp_path):
    proof, graph, mine = tmp_path / "proof", tmp_path / "graph.quod", tmp_path / "mine.quod"
    for start, outcome in ((3, "first"), (2, "second")):
        answer = quod.solve(start, moves=lambda n: [n - 1] if n else [])
        answer.save_proof(proof, graph)
        assert quod.load(graph).check(proof)[0] == outcome
    mine.write_text("ask 1")
    with pytest.raises(FileExistsError):
        answer.save_proof(proof, mine)
    assert mine.read_text() == "ask 1"
    with pytest.raises(OSError, match="cannot write"):
        quod.solve(9, moves=lambda n: []).save_proof(proof, tmp_path / "missing" / "graph.quod")
    with pytest.raises(FileExistsError):
        quod.solve(9, moves=lambda n: []).save_proof(proof, tmp_path)
    assert quod.load(graph).check(proof)[0] == "second"


def test_an_endless_graph_is_unknown():
    answer = quod.solve(0, moves=lambda n: [n + 1], most_moves=1000)
    assert answer.status == "unknown"
    with pytest.raises(quod.LimitReached, match="most_moves"):
        _ = answer.wins


def test_mistakes_in_the_callable_are_reported():
    with pytest.raises(TypeError, match="use tuples"):
        quod.solve((1,), moves=lambda p: [[0]])
    with pytest.raises(TypeError, match="use tuples"):
        quod.solve([1, 2], moves=lambda p: [])
    with pytest.raises(TypeError, match="returned 2 for 3"):
        quod.solve(3, moves=lambda n: n - 1)
    with pytest.raises(ZeroDivisionError):
        quod.solve(0, moves=lambda n: [1 // n])
