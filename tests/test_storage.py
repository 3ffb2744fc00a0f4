"""Input and output in object storage: SeaweedFS, on loopback."""

import gzip
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack
from uuid import uuid4

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import s3fs
from batches import CHUNK, LINES, dask_cluster, wait_for

PORTS = [f"-{server}.port{kind}" for server in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    if not shutil.which("weed"):
        pytest.skip("SeaweedFS is not installed")
    with ExitStack() as stack:
        ports = {flag: stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for flag in PORTS}
    folder = tmp_path_factory.mktemp("store")
    command = [
        "weed",
        "server",
        "-s3",
        f"-dir={folder}",
        "-ip=127.0.0.1",
        "-master.telemetry=false",
        "-master.peers=none",
    ]
    command += ["-s3.port.iceberg=0", "-volume.max=100", "-master.volumeSizeLimitMB=64"]
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
            patch.delenv(name)  # such as AWS_ENDPOINT_URL_S3, which would lead to a real store
        patch.setenv("AWS_CONFIG_FILE", os.devnull)
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{ports['-s3.port']}")
        patch.setenv("AWS_ACCESS_KEY_ID", "lexspan")
        patch.setenv("AWS_SECRET_ACCESS_KEY", uuid4().hex)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with subprocess.Popen([*command, *(f"{flag}={port}" for flag, port in ports.items())], cwd=folder) as server:
            try:
                wait_for(lambda: is_listening(ports["-s3.port"]))
                yield s3fs.S3FileSystem(use_listings_cache=False, skip_instance_cache=True)
            finally:
                server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def bucket(store):
    store.mkdir(name := uuid4().hex)
    return name


def test_a_killed_run_resumes_and_equals_a_local_one(store, bucket, batch, tmp_path):
    def parts():
        return store.glob(f"{bucket}/out/part-*")

    store.pipe(f"{bucket}/in.jsonl", LINES.encode())
    with dask_cluster(tmp_path) as (address, _, _):
        command = [*CHUNK, f"s3://{bucket}/in.jsonl", "--scheduler", address, "-o", f"s3://{bucket}/out/"]
        with subprocess.Popen(command) as process:
            wait_for(lambda: len(parts()) > 2)
            process.kill()
        at_the_kill = len(parts())
        assert b"going on from the finished" in subprocess.run(command, capture_output=True, check=True).stderr
    assert at_the_kill < len(parts())
    assert b"".join(map(store.cat, parts())) == batch[1]


def test_a_folder_of_each_kind_goes_into_one_file(store, bucket, lexspan_command, tmp_path):
    pq.write_table(pa.table({"text": ["Four."]}), tmp_path / "d.parquet")
    files = {"a.txt": b"One.", "b/c.jsonl.gz": gzip.compress(b'{"text": "Two."}'), "c [1].html": b"<p>Three.</p>"}
    for name, data in (files | {"d.parquet": (tmp_path / "d.parquet").read_bytes(), "e.csv": b"Text\nFive."}).items():
        store.pipe_file(f"{bucket}/in/{name}", data)
    lexspan_command("split", f"s3://{bucket}/in", "--text-column", "Text", "-o", f"s3://{bucket}/out.jsonl.gz")
    records = list(map(json.loads, gzip.decompress(store.cat(f"{bucket}/out.jsonl.gz")).splitlines()))
    assert [(x.get("text") or x["Text"]).strip() for x in records] == ["One.", "Two.", "Three.", "Four.", "Five."]
    assert records[0]["id"] == f"s3://{bucket}/in/a.txt"
    assert [name for name in store.find(bucket) if "/in/" not in name] == [f"{bucket}/out.jsonl.gz"]


@pytest.mark.parametrize("name", ["[2024] UKSC", "all*", "why? #1 100%"])
def test_a_name_is_no_pattern(store, bucket, lexspan_command, name):
    store.pipe_file(f"{bucket}/{name}/{name}.txt", b"One.")
    store.pipe_file(f"{bucket}/.2 UKSC.jsonl.shards/kept", b"Another run's.")
    for given in f"{name}/", f"{name}/{name}.txt":
        lexspan_command("split", f"s3://{bucket}/{given}", "-o", f"s3://{bucket}/{name}.jsonl")
        assert json.loads(store.cat_file(f"{bucket}/{name}.jsonl"))["id"] == f"s3://{bucket}/{name}/{name}.txt"
    expected = [".2 UKSC.jsonl.shards/kept", f"{name}.jsonl", f"{name}/{name}.txt"]
    assert store.find(bucket) == [f"{bucket}/{key}" for key in expected]


def test_a_key_with_two_slashes_is_read(in_process):
    """In memory, since SeaweedFS would merge the slashes, which S3 does not."""
    fsspec.filesystem("memory").pipe_file("/slashes/2024//a.txt", b"One.")
    assert in_process("split", "memory://slashes") == "One.\n"


def test_a_second_run_is_refused(store, bucket, lexspan_command):
    command = ["split", "-", "-o", f"s3://{bucket}/out/"]
    with subprocess.Popen([*CHUNK[:3], *command], stdin=subprocess.PIPE) as first:
        wait_for(lambda: store.exists(f"{bucket}/out/.receipts/lock"))
        assert "another run is writing there" in lexspan_command(*command, stdin=b"Second.", fails=True)
        first.stdin.write(b"First.")
    assert [json.loads(store.cat(part))["text"] for part in store.glob(f"{bucket}/out/part-*")] == ["First."]


def test_faults_get_one_line(store, bucket, lexspan_command, monkeypatch):
    store.pipe(f"{bucket}/in/a.txt", b"One.")
    given = f"s3://{bucket}/in/a.txt"
    assert "no such bucket" in lexspan_command("split", given, "-o", "s3://mistyped/out/", fails=True)
    assert "no such file" in lexspan_command("split", given + "t", fails=True)
    assert "would replace an input" in lexspan_command("split", given, "-o", given, fails=True)
    assert "would mix" in lexspan_command("split", f"s3://{bucket}/in", "-o", f"s3://{bucket}/in/out/", fails=True)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    assert given in lexspan_command("split", given, fails=True)
