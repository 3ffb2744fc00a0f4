"""A real server, with clients that stall, trickle or leave, and work that crashes or hangs."""

import json
import select
import signal
import socket
import time
from contextlib import ExitStack
from http.client import HTTPResponse, IncompleteRead
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from batches import with_faults
from server import MODEL, STORY, serving

from lexspan.files.limits import MB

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


def start_long_work(url, connect):
    """Gives the client and its worker, once that is at work."""
    assert status(url, "highlight") == 200
    before = {worker: worker.cpu_times().user for worker in server_at(url).children()}
    client = connect(url, request("highlight", MINUTES_OF_WORK))

    def at_work():
        return [worker for worker, seconds in before.items() if worker.cpu_times().user > seconds + 0.2]

    wait_until(at_work)
    (worker,) = at_work()
    return client, worker


def test_work_is_dropped_when_its_client_leaves(url, connect):
    running, worker = start_long_work(url, connect)
    others = [connect(url, request("highlight", MINUTES_OF_WORK)) for _ in range(7)]
    wait_until(lambda: health(url) == ("busy", ["highlight", "memory"]))
    assert (status(url, "highlight"), status(url, "split")) == (429, 200)
    for client in running, *others:
        client.close()
    wait_until(lambda: health(url) == ("ok", []) and not worker.is_running())
    assert status(url, "highlight") == 200


def test_a_worker_that_died_while_idle_costs_no_request(url):
    assert status(url, "highlight") == 200
    for worker in server_at(url).children():
        worker.kill()
    assert status(url, "highlight") == 200


def test_a_worker_that_dies_at_work_costs_that_request_alone(url, connect):
    running, worker = start_long_work(url, connect)
    waiting = connect(url, request("highlight", STORY))
    worker.kill()
    assert (answer(running)[0], answer(waiting)[0]) == (503, 200)


def test_work_that_hangs_crashes_or_raises_costs_that_request_alone(tmp_path, connect):
    with serving("--timeout", 6, **with_faults(tmp_path)) as url:
        hanging = [connect(url, request("split", "Hang.")) for _ in range(2)]
        wait_until(lambda: len(sleepers(url)) == 2)
        stuck = sleepers(url)
        assert status(url, "split") == 200
        for data, cause in ("Abort.", "crashed its worker"), ("Panic.", "a.txt: lexspan failed on it"):
            response = requests.post(f"{url}/v1/extract?name=a.txt", data)
            assert response.status_code == 422
            assert cause in response.json()["detail"]
        assert requests.post(f"{url}/v1/extract", "One.").json()["text"] == "One."
        for client in hanging:
            assert answer(client) == (422, {"detail": "it was given up after 6 seconds; --timeout allows more time"})
        wait_until(lambda: have_ended(stuck))


def test_sigterm_stops_a_server_whose_work_hangs(tmp_path, connect):
    with serving(**with_faults(tmp_path)) as url:
        hanging, server = [connect(url, head("extract", 5) + b"Hang.") for _ in range(6)], server_at(url)
        wait_until(lambda: len(sleepers(url)) == 6)
        assert requests.get(f"{url}/health").json().items() >= {"status": "busy", "occupied": ["extract"]}.items()
        family = [server, *server.children(recursive=True)]
        server.send_signal(signal.SIGTERM)
        assert [answer(client) for client in hanging] == [(503, {"detail": "the server was stopped"})] * 6
        wait_until(lambda: have_ended(family))


def sleepers(url):
    return [x for x in server_at(url).children(recursive=True) if x.name() == "sleep"]


def have_ended(processes):
    return all(not x.is_running() or x.status() == psutil.STATUS_ZOMBIE for x in processes)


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
    workers = server_at(impatient).children()
    for worker in workers:
        worker.suspend()
    client = connect(impatient, request("highlight", STORY))
    time.sleep(1.5)
    for worker in workers:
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
