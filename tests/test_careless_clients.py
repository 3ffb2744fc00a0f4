"""A real server, and clients that stall, trickle or leave."""

import asyncio
import json
import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse, IncompleteRead
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from server import MODEL, STORY, serving
from starlette.requests import ClientDisconnect, Request

from lexspan.files.limits import MB
from lexspan.web.lanes import THREADS, ThreadLane

DEADLINE = 20  # seconds, which only a fault reaches: less than the server's usual timeout
MINUTES_OF_WORK = f"{STORY} " * 23_000
LONG_ANSWER = "He paid. " * 200_000  # its spans are more than the system's buffers hold


@pytest.fixture(scope="module")
def url():
    with serving("--model", MODEL, "--max-request-size", 1) as address:
        yield address


@pytest.fixture(scope="module")
def impatient():
    with serving("--model", MODEL, "--client-timeout", 1) as address:
        yield address


@pytest.fixture
def connect():
    """Sends bytes on a new connection, which stays open until the test ends."""
    with ExitStack() as clients:

        def send(url, data):
            client = clients.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port), DEADLINE))
            client.sendall(data)
            return client

        yield send


def head(route, length):
    lines = f"POST /v1/{route} HTTP/1.1", "Host: localhost", "Content-Type: application/json"
    return "\r\n".join([*lines, f"Content-Length: {length}", "", ""]).encode()


def request(route, text, padded_to=0):
    body = json.dumps({"text": text}).encode().ljust(padded_to)
    return head(route, len(body)) + body


def answer(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, json.loads(response.read())


def status(url, route):
    return requests.post(f"{url}/v1/{route}", json={"text": STORY}, timeout=DEADLINE).status_code


def health(url):
    found = requests.get(f"{url}/health").json()
    return found["status"], found["full"]


def wait_until(condition):
    end = time.monotonic() + DEADLINE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def readable(*clients):
    return select.select(clients, [], [], 0)[0]


def server_at(url):
    port = urlsplit(url).port
    return next(x for x in psutil.Process().children() if any(c.laddr.port == port for c in x.net_connections()))


def worker_at(url):
    (worker,) = (x for x in server_at(url).children() if "--multiprocessing-fork" in x.cmdline())
    return worker


def start_long_work(url, connect):
    """Gives the client and its worker, once that is at work."""
    assert status(url, "highlight") == 200
    worker = worker_at(url)
    before = worker.cpu_times().user
    client = connect(url, request("highlight", MINUTES_OF_WORK))
    wait_until(lambda: worker.cpu_times().user > before + 0.2)
    return client, worker


def test_work_is_dropped_when_its_client_leaves(url, connect):
    running, worker = start_long_work(url, connect)
    waiting = [connect(url, request("highlight", MINUTES_OF_WORK)) for _ in range(7)]
    wait_until(lambda: health(url) == ("busy", ["highlight", "memory"]))
    assert (status(url, "highlight"), status(url, "split")) == (429, 200)
    for client in waiting:
        client.close()
    wait_until(lambda: health(url) == ("ok", []))
    running.close()
    assert status(url, "highlight") == 200
    assert worker_at(url) != worker


def test_work_that_waits_for_a_thread_is_dropped_when_its_client_leaves():
    """On the lane itself, as no route can keep its threads busy for a set time."""
    lane, release, begun = ThreadLane(room=THREADS + 1), threading.Event(), []

    def work(name):
        begun.append(name)
        release.wait(DEADLINE)
        return b""

    async def leave():
        return {"type": "http.disconnect"}

    async def clients():
        staying, leaving = Request({"type": "http"}, asyncio.Event().wait), Request({"type": "http"}, leave)
        running = [asyncio.create_task(lane.answer(staying, work, "stays")) for _ in range(THREADS)]
        with pytest.raises(ClientDisconnect):
            await asyncio.create_task(lane.answer(leaving, work, "leaves"))
        release.set()
        await asyncio.gather(lane.answer(staying, work, "stays"), *running)

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, clients()).result()
    assert begun == ["stays"] * (THREADS + 1)


def test_a_worker_that_died_while_idle_costs_no_request(url):
    assert status(url, "highlight") == 200
    worker_at(url).kill()
    assert status(url, "highlight") == 200


def test_a_worker_that_dies_at_work_costs_that_request_alone(url, connect):
    running, worker = start_long_work(url, connect)
    waiting = connect(url, request("highlight", STORY))
    worker.kill()
    assert (answer(running)[0], answer(waiting)[0]) == (503, 200)


def test_stalled_uploads_give_way(url, connect):
    stalled = [connect(url, request("split", STORY, padded_to=MB)[:-1]) for _ in range(8)]

    def one_gave_way():
        assert (status(url, "split"), health(url)) == (200, ("ok", []))
        return readable(*stalled)

    wait_until(one_gave_way)
    for client in stalled:
        client.sendall(b" ")
    assert sorted(answer(client)[0] for client in stalled) == [200] * 7 + [429]


@pytest.mark.parametrize("start", [b"", b"POST /v1/split HTTP/1.1\r\nHo"])
def test_stalled_headers_are_timed_out(impatient, connect, start):
    assert connect(impatient, start).recv(1) == b""


def test_a_stalled_body_is_timed_out(impatient, connect):
    code, problem = answer(connect(impatient, request("split", STORY)[:-1]))
    assert code == 408
    assert "too slowly" in problem["detail"]


@pytest.mark.parametrize(
    "start", [b"POST /", head("split", MB), head("split", 99 * MB)], ids=["headers", "body", "refused body"]
)
def test_a_trickle_is_timed_out(impatient, connect, start):
    client = connect(impatient, start)
    with pytest.raises(ConnectionError):
        wait_until(lambda: client.sendall(b"x"))


def test_a_slow_but_steady_upload_may_take_longer_than_the_timeout(impatient, connect):
    client, data = connect(impatient, b""), request("split", STORY, padded_to=20_000)
    for start in range(0, len(data), 1000):
        client.sendall(data[start : start + 1000])
        time.sleep(0.1)
    assert answer(client)[0] == 200


def test_waiting_for_the_server_is_not_stalling(impatient, connect):
    assert status(impatient, "highlight") == 200
    worker = worker_at(impatient)
    worker.suspend()
    client = connect(impatient, request("highlight", STORY))
    time.sleep(1.5)
    worker.resume()
    assert answer(client)[0] == 200


def test_an_answer_that_is_not_read_is_dropped(impatient, connect):
    client, server = connect(impatient, request("split", LONG_ANSWER)), server_at(impatient)
    wait_until(lambda: readable(client))
    wait_until(lambda: client.getsockname() not in [x.raddr for x in server.net_connections()])
    with pytest.raises((IncompleteRead, ConnectionError)):
        answer(client)


def test_stalled_clients_do_not_spoil_a_stop(connect):
    with serving() as url:
        uploading, not_reading = connect(url, head("split", MB)), connect(url, request("split", LONG_ANSWER))
        wait_until(lambda: readable(not_reading))
    assert answer(uploading) == (503, {"detail": "the server was stopped"})
