import itertools
import os
import signal
from dataclasses import replace

import pytest

import authorcli
from authorcli.errors import AuthorcliError
from authorcli.runtime import workers
from authorcli.runtime.workers import Workers
from authorcli.syntax import dependencies
from authorcli.syntax.constituency import shipped_parser
from authorcli.syntax.parsing import Parser
from authorcli.syntax.pipelines import find_pipeline
from tests.conftest import as_lists


def process_of(task):
    return os.getpid(), task


def die(task):
    os.kill(os.getpid(), signal.SIGKILL)


def refuse(task):
    raise AuthorcliError("Refused.")


def heavy(task):
    return 10**6


@pytest.fixture
def small_tasks(monkeypatch):
    """The examples are then worth spreading, and the pools that start are counted."""
    from authorcli.runtime import processes

    started, original = [], processes.processes
    monkeypatch.setattr(processes, "processes", lambda *a: started.append(a[0]) or original(*a))
    monkeypatch.setattr(workers, "_WORTH_A_WORKER", 3000)
    for module in ("syntax.dependencies", "syntax.parsing"):
        monkeypatch.setattr(f"authorcli.{module}.TASK_CHARACTERS", 4000)
    return started


def test_work_is_spread_only_where_that_pays():
    def processes(pool, cost):
        found = list(pool.map(process_of, range(20), cost))
        assert [task for _, task in found] == list(range(20))
        return {each for each, _ in found}

    assert os.getpid() not in processes(Workers(2), heavy)
    assert processes(Workers(2), lambda task: 10) == processes(Workers(1), heavy) == {os.getpid()}


def test_an_endless_stream_is_read_only_a_little_ahead():
    tasks = itertools.count()
    assert len(list(itertools.islice(Workers(2).map(process_of, tasks, heavy), 100))) == 100
    assert next(tasks) < 120


@pytest.mark.parametrize(
    ("job", "cause"), [(die, "worker process was killed"), (refuse, "Refused")]
)
def test_a_workers_failure_is_a_clear_error(job, cause):
    with pytest.raises(AuthorcliError, match=cause):
        list(Workers(2).map(job, range(9), heavy))


def test_two_jobs_parse_as_one_does_and_share_a_long_text(notes, small_tasks, monkeypatch):
    whole = "\n".join(each.text for each in notes)
    parser = Parser(find_pipeline("en"), True, shipped_parser(), workers=Workers(1))
    (undivided,) = parser([whole])
    monkeypatch.setattr(dependencies, "_LONGEST_UNDIVIDED", 8000)
    (one,), (two,) = (replace(parser, workers=Workers(jobs))([whole]) for jobs in (1, 2))
    assert small_tasks == [2]
    assert as_lists(one) == as_lists(two)
    assert as_lists(replace(one, trees=undivided.trees)) == as_lists(undivided)


def test_two_jobs_answer_as_one_does(trained, examples, small_tasks, tmp_path):
    texts = [examples / "corpus", tmp_path / "absent.txt", examples / "questioned.txt"]
    for workflow in (
        lambda jobs: authorcli.attribute(texts, project=trained, jobs=jobs),
        lambda jobs: authorcli.verify(examples / "questioned.txt", texts, jobs=jobs),
    ):
        one = workflow(1)
        assert len(one) == 17
        assert one == workflow(2)
    assert small_tasks == [2, 2]
