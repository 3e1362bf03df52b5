import contextlib
import hashlib
import json
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridsim
from gridsim.agents import ALGORITHMS
from gridsim.errors import GridsimError
from gridsim.files.gallery import built_in
from gridsim.files.run_file import ENGINE, load_run, save_run
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline

PATH = Path("work.run")


def saved(algorithm="q-learning"):
    timeline = Timeline(Run(built_in("morvan").with_settings(algorithm=algorithm)))
    timeline.advance(60)
    timeline.change(timeline.run.level.with_settings(alpha=1))
    timeline.advance(45)
    save_run(timeline, PATH)
    return timeline


def rewrite(change):
    with zipfile.ZipFile(PATH) as archive:
        description, arrays = json.loads(archive.read("run.json")), bytearray(archive.read("arrays.bin"))
    change(description, arrays)
    with zipfile.ZipFile(PATH, "w") as archive:
        archive.writestr("run.json", json.dumps(description))
        archive.writestr("arrays.bin", arrays)


def test_another_engines_run_opens_whole_and_rewinds_to_its_checkpoints_only():
    original = saved()
    rewrite(lambda description, arrays: description.update(engine=0))
    timeline = load_run(PATH)
    assert np.array_equal(timeline.run.q, original.run.q)
    timeline.seek(50)
    assert timeline.run.steps == 48
    timeline.advance(1)
    assert timeline.run.steps == 56
    timeline.seek(105)
    timeline.advance(3)
    timeline.seek(106)
    assert timeline.run.steps == 106


def test_a_newer_format_is_refused():
    saved()
    rewrite(lambda description, arrays: description.update(format=3, now="something new"))
    with pytest.raises(GridsimError, match="newer gridsim"):
        load_run(PATH)


def test_an_agent_outside_the_map_is_refused():
    saved()
    rewrite(lambda description, arrays: description["now"]["progress"].__setitem__(0, 10**9))
    with pytest.raises(GridsimError, match="damaged"):
        load_run(PATH)


@given(st.floats(0, 0.99), st.integers(1, 255), st.booleans())
def test_a_damaged_file_is_refused_or_unharmed(where, flip, cut):
    original, data = saved(), bytearray(PATH.read_bytes())
    data[int(where * len(data))] ^= flip
    PATH.write_bytes(data[: int(where * len(data))] if cut else data)
    with contextlib.suppress(GridsimError):
        assert np.array_equal(load_run(PATH).run.q, original.run.q)


@settings(max_examples=150)
@given(st.sampled_from(ALGORITHMS), st.randoms(use_true_random=False))
def test_a_file_with_wrong_numbers_under_a_right_checksum_is_refused_or_runs(algorithm, random):
    def scramble(description, arrays):
        holder = description
        while (
            isinstance(
                inner := holder[key := random.choice([*holder] if isinstance(holder, dict) else range(len(holder)))],
                dict | list,
            )
            and inner
        ):
            holder = inner
        if random.random() < 0.5:
            holder[key] = random.choice([-1, 0, 3, 10**6, -(10**9)])
        else:
            arrays[random.randrange(min(len(arrays), 3000))] = 127

    saved(algorithm.name)
    rewrite(scramble)
    with contextlib.suppress(GridsimError):
        timeline = load_run(PATH)
        first = timeline.run.steps
        timeline.advance(50)
        assert timeline.run.steps > first
        timeline.seek(30)


def test_seeds_give_the_runs_that_they_gave_under_this_engine():
    """These fingerprints say nothing of being right. If one changes, saved runs no longer replay: raise ENGINE."""
    recorded = {
        "q-learning": "3bf4814e",
        "sarsa": "b3fb1197",
        "expected-sarsa": "fb692bca",
        "dyna-q": "d38ecd04",
        "n-step-sarsa": "1d93d7f0",
        "sarsa-lambda": "b19379e2",
        "q-lambda": "de9e86e7",
        "monte-carlo": "84ec47f3",
        "double-q": "6004d76e",
        "dyna-q-plus": "e15279a7",
    }
    tables = {name: gridsim.train("aima-4x3", algorithm=name, steps=2000, initial_q="random").q for name in recorded}
    found = {name: hashlib.sha256(q.astype("<f8").tobytes()).hexdigest()[:8] for name, q in tables.items()}
    assert (ENGINE, found) == (2, recorded)


def test_arrays_that_nothing_refers_to_are_not_loaded():
    def pad(description, arrays):
        description["arrays"].append(["<f8", [10**7]])
        arrays.extend(bytes(8 * 10**7))

    original = saved()
    rewrite(pad)
    tracemalloc.start()
    table, peak = load_run(PATH).run.q, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(table, original.run.q) and peak < 10**7
