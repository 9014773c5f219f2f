from puzzlekiosk.tools.bench import latency


def test_late_frames_count_as_missed_and_extra_ones_do_not():
    assert latency.count_missed([0, 1, 1.2, 2, 3.4, 4], 1) == 0
    assert latency.count_missed([0, 1.6, 2, 5], 1) == 3


def test_the_benchmark_plays_both_games_on_a_real_simulator(monkeypatch):
    monkeypatch.setattr(latency, "PAUSE_S", 0.05)
    figures = dict(latency.measure(presses=2))
    assert figures["Hanoi: presses made during a search"] == "0 of 2"
    assert figures["slowest search: presses made during a search"] == "2 of 2"
