"""Against a real Dask scheduler and two workers, all on loopback."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

import pytest
from distributed import Client, Security

from authorcli.commands.plugins.imaginary_writers import imaginary_writers
from authorcli.errors import AuthorcliError
from authorcli.syntax.pipelines import find_pipeline
from tests.conftest import start_command, wait_until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list


@contextmanager
def cluster_in(folder, protocol="tcp", env=None):
    def start(program, *arguments, env):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
        process = subprocess.Popen(
            [*command, "--protocol", protocol, "--scheduler-file", "scheduler.json"],
            cwd=folder,
            env=os.environ | env,
            stderr=subprocess.DEVNULL,
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process

    env, described = env or {}, folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0", env=env)
        options = ("--no-nanny", "--nthreads", "1", "--local-directory", folder)
        workers = [start("worker", *options, env=env) for _ in range(2)]
        wait_until(lambda: described.is_file() and described.read_text().rstrip().endswith("}"))
        yield Cluster(json.loads(described.read_text())["address"], scheduler, workers)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with cluster_in(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def tasks_by_worker(address):
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
        return client.run(lambda dask_worker: (os.getpid(), dask_worker.state.executed_count))


def test_the_three_commands_answer_as_they_do_here(cluster, cli, examples, tmp_path):
    def outputs(project, *options):
        commands = (
            ("train", examples / "corpus", "--method", "linear"),
            ("attribute", examples / "questioned.txt"),
            ("verify", examples / "corpus" / "kerr", examples / "questioned.txt"),
        )
        for each in commands:
            before = sum(n for _, n in tasks_by_worker(cluster.address).values())
            record = cli(*each, "--json", "--project", project, *options).record
            after = sum(n for _, n in tasks_by_worker(cluster.address).values())
            assert (after > before) == bool(options)
            yield record | {"project": None}

    assert list(outputs("there", "--scheduler", cluster.address)) == list(outputs("here"))
    # The workers kept nothing: only the corpus, which was parsed for this machine, is stored.
    assert len(list(tmp_path.glob("there/parses/*-v1/*"))) == 15


@pytest.fixture
def texts(tmp_path):
    texts = [text for own in imaginary_writers(12, 25).values() for text in own]
    rows = (json.dumps({"id": each.id, "text": each.text}) for each in texts)
    (tmp_path / "batch.jsonl").write_text("\n".join(rows))
    return texts


def test_a_scheduler_killed_midway_is_a_clear_failure(texts, tmp_path):
    with (
        cluster_in(tmp_path) as own,
        start_command(tmp_path, "parse", "batch.jsonl", "--scheduler", own.address) as process,
    ):
        process.stdout.readline()
        own.scheduler.kill()
        _, complaints = process.communicate()
    assert process.returncode == 2
    assert "was lost" in complaints


def test_a_worker_killed_midway_loses_no_answer(cli, trained, texts, tmp_path):
    command = ("attribute", "batch.jsonl", "--project", shutil.copytree(trained, tmp_path / "p"))
    with cluster_in(tmp_path) as own:
        tasks_by_worker(own.address)
        with start_command(tmp_path, *command, "--scheduler", own.address) as process:
            first = process.stdout.readline()
            with Client(own.address, set_as_default=False) as client:
                busy = next(worker for worker, tasks in client.processing().items() if tasks)
                victim = client.run(os.getpid, workers=[busy])[busy]
            next(each for each in own.workers if each.pid == victim).kill()
            rest = process.stdout.read()
    assert process.returncode == 0
    assert first + rest == cli(*command).out
    assert (first + rest).count("\n") == len(texts)


def test_another_host_needs_tls_or_permission(cluster, cli, examples):
    """0.0.0.0 is not a loopback address, but a connection to it stays on this machine."""
    command = ("parse", examples / "questioned.txt", "--scheduler")
    elsewhere = cluster.address.replace("127.0.0.1", "0.0.0.0")
    before = tasks_by_worker(cluster.address)
    for address in (elsewhere, elsewhere.removeprefix("tcp://")):
        refused = cli(*command, address)
        assert (refused.status, refused.out) == (2, "")
        assert "unencrypted" in refused.err
    assert tasks_by_worker(cluster.address) == before
    assert cli(*command, elsewhere, "--allow-unencrypted").out.startswith("(")


def test_tls_needs_the_certificates(cli, examples, tmp_path):
    security, settings = Security.temporary(), "DASK_DISTRIBUTED__COMM__TLS__"
    (tmp_path / "cert.pem").write_text(security.tls_ca_file)
    (tmp_path / "key.pem").write_text(security.tls_client_key)
    env = {f"{settings}CA_FILE": str(tmp_path / "cert.pem")} | {
        f"{settings}{role}__{part.upper()}": str(tmp_path / f"{part}.pem")
        for role in ("SCHEDULER", "WORKER", "CLIENT")
        for part in ("cert", "key")
    }
    with cluster_in(tmp_path, "tls", env) as own:
        elsewhere = own.address.replace("127.0.0.1", "0.0.0.0")
        command = ("parse", examples / "questioned.txt", "--scheduler", elsewhere)
        assert cli(*command, env=env).out.startswith("(")
        without = cli(*command)
    assert (without.status, without.err.count("\n")) == (2, 1)
    assert "certificates" in without.err


def test_a_worker_finds_the_pipeline_in_its_own_place_or_says_that_it_lacks_it(
    tmp_path, monkeypatch
):
    ours = find_pipeline("en")
    sent = pickle.dumps(replace(ours, folder=tmp_path / "only on the laptop"))
    assert pickle.loads(sent) == ours
    monkeypatch.setenv("AUTHORCLI_CACHE", str(tmp_path))
    with pytest.raises(AuthorcliError, match="authorcli download en"):
        pickle.loads(sent)
