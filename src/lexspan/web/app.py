"""The routes."""

import os
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from msgspec import Struct, to_builtins
from msgspec.structs import asdict
from starlette.requests import ClientDisconnect

from lexspan import __version__
from lexspan.batch.time_limits import FORMATTED_COST, time_limit
from lexspan.batch.worker import WorkerKilledError
from lexspan.batch.worker_main import BugError
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs.chunk import Chunk
from lexspan.pipeline.jobs.clauses import Clauses
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.jobs.outline import Outline
from lexspan.pipeline.jobs.split import Split
from lexspan.render.pages import STYLE
from lexspan.text.errors import InputError, LexspanError, MissingExtraError, ModelError
from lexspan.text.escapes import printable
from lexspan.web import answers, grid, intake, schemas, sheets
from lexspan.web.assets import STATIC, Assets, asset
from lexspan.web.bodies import Descriptions, body_of, file_of
from lexspan.web.lanes import Lane
from lexspan.web.memory import BodyMemory

ABOUT = (
    "Finds spans in legal text. Offsets count Unicode code points, and the end is exclusive. "
    "In JavaScript, a span's text is `Array.from(text).slice(start, end).join('')`. No text is logged or stored."
)
FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
FILE_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "html": "text/html",
}
Name = Annotated[str, Query(max_length=1000)]


class Lanes:
    """`timeout` takes the place of each request's own time limit."""

    def __init__(self, split: Split, timeout: int | None) -> None:
        spare_cores = max((os.cpu_count() or 1) - 1, 1)
        # Each worker has its own copy of a trained model, which may be large.
        self.split = Lane(room=128, most_workers=2 if split.model else 8, threads=spare_cores)
        self.highlight = Lane(room=8, most_workers=2, threads=spare_cores)
        self.extract = Lane(room=8, most_workers=6, threads=spare_cores)
        self.by_name = {"split": self.split, "highlight": self.highlight, "extract": self.extract}
        self.timeout = timeout

    def stop(self) -> None:
        for lane in self.by_name.values():
            lane.stop()


def create_app(split: Split, highlight: Highlight, lanes: Lanes, memory: BodyMemory, needs_token: bool) -> FastAPI:
    # The interactive pages are off, as they would load scripts from elsewhere.
    app = FastAPI(title="lexspan", version=__version__, description=ABOUT, docs_url=None, redoc_url=None)
    bearer = [Depends(HTTPBearer(auto_error=False))] if needs_token else []  # for the document: the guard checks it
    described = Descriptions()
    problem = {"description": "Refused, with the cause", **described.content(schemas.Problem)}
    routes = api(split, highlight, lanes, described)
    app.include_router(routes, prefix="/v1", responses={"4XX": problem}, dependencies=bearer)
    app.mount("/static", Assets(directory=STATIC))
    for error in RequestValidationError, LexspanError, ClientDisconnect:
        app.add_exception_handler(error, refusal)

    instance = uuid4().hex

    @app.get("/health", openapi_extra=described.route(schemas.Health))
    async def health() -> Response:
        """Say whether requests are worked on at once. A busy server is alive, so it too answers with status 200."""
        full = [name for name, lane in lanes.by_name.items() if lane.is_full] + ["memory"] * memory.is_full
        occupied = [name for name, lane in lanes.by_name.items() if lane.is_occupied]
        found = schemas.Health("busy" if full or occupied else "ok", __version__, instance, full, occupied)
        return JSONResponse(to_builtins(found))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return asset(STATIC / "index.html")

    @app.get("/report.css", include_in_schema=False)
    async def style() -> Response:
        return asset(STYLE)

    app.openapi().setdefault("components", {})["schemas"] = described.components
    return app


def api(splitting: Split, highlighting: Highlight, lanes: Lanes, described: Descriptions) -> APIRouter:
    router = APIRouter()

    async def answer(lane: Lane, request: Request, job: Job, body: schemas.TextRequest) -> Response:
        work = partial(answers.results, job, Item(body.document(), {"id": body.name}), body.report)
        return await lane.answer(request, work, lanes.timeout or time_limit(len(body.text), job.shard_size))

    async def read_file(request: Request, name: str, read: Callable[..., Struct], ocr: bool = False) -> Response:
        data = await file_of(request)
        seconds = lanes.timeout or time_limit(FORMATTED_COST * len(data), ocr=ocr)
        return await lanes.extract.answer(request, partial(answers.of_file, read, data, name), seconds)

    @router.post("/split", openapi_extra=described.route(schemas.Spans, schemas.SplitRequest))
    async def split(request: Request) -> Response:
        """Split a text into sentences."""
        body = await body_of(request, schemas.SplitRequest)
        job = Split.of(vars(splitting) | asdict(body))
        return await answer(lanes.split, request, job, body)

    @router.post("/chunk", openapi_extra=described.route(schemas.Spans, schemas.ChunkRequest))
    async def chunk(request: Request) -> Response:
        """Pack whole sentences into chunks that follow the outline."""
        body = await body_of(request, schemas.ChunkRequest)
        job = Chunk.of(vars(splitting) | asdict(body) | {"sentences": body.sentences()})
        return await answer(lanes.split, request, job, body)

    @router.post("/outline", openapi_extra=described.route(schemas.Units, schemas.TextRequest))
    async def outline(request: Request) -> Response:
        """Find the tree of articles and clauses, with their citations."""
        return await answer(lanes.split, request, Outline(), await body_of(request, schemas.TextRequest))

    @router.post("/find", openapi_extra=described.route(schemas.Cited, schemas.FindRequest))
    async def find(request: Request) -> Response:
        """List the units that a citation could name."""
        body = await body_of(request, schemas.FindRequest)
        work = partial(answers.cited, body.document(), body.citation)
        return await lanes.split.answer(request, work, lanes.timeout or time_limit(len(body.text)))

    @router.post("/clauses", openapi_extra=described.route(schemas.ContractReview, schemas.TextRequest))
    async def clauses(request: Request) -> Response:
        """Find the clauses of an English contract, with their values and citations. This gives no legal advice."""
        return await answer(lanes.split, request, Clauses(), await body_of(request, schemas.TextRequest))

    @router.post(
        "/clauses/grid",
        response_class=Response,
        openapi_extra=described.body(schemas.GridRequest) | file_of_type(*FILE_TYPES),
    )
    async def clauses_grid(request: Request) -> Response:
        """Give the review grid of several contracts as a file: a workbook, CSV or an HTML report."""
        body = await body_of(request, schemas.GridRequest)
        seconds = lanes.timeout or time_limit(sum(len(contract.text) for contract in body.contracts))
        return await lanes.split.answer(request, partial(grid.file_of, body), seconds, FILE_TYPES[body.format])

    @router.post("/highlight", openapi_extra=described.route(schemas.Highlights, schemas.HighlightRequest))
    async def highlight(request: Request) -> Response:
        """Mark the evidence for labels, or suggest labels with their evidence.

        This sorts requests, and gives no legal advice. It can miss danger, and replaces no reading by a person.
        """
        body = await body_of(request, schemas.HighlightRequest)
        asked = tuple(dict.fromkeys([body.label] if isinstance(body.label, str) else body.label))
        if asked and body.top:
            raise InputError("give label or top, not both")
        urgent = body.urgent if asked else [*highlighting.urgent, *body.urgent]
        job = Highlight.of(vars(highlighting) | asdict(body) | {"labels": asked, "urgent": urgent})
        return await answer(lanes.highlight, request, job, body)

    @router.get("/labels", openapi_extra=described.route(schemas.Labels))
    async def labels(request: Request) -> Response:
        """List the labels that /v1/highlight knows."""
        await request.body()  # only a whole request may take a place in a lane
        seconds = lanes.timeout or time_limit(0, highlighting.shard_size)
        return await lanes.highlight.answer(request, partial(answers.labels, highlighting), seconds)

    @router.post("/extract", openapi_extra=described.route(schemas.Extracted) | {"requestBody": FILE_BODY})
    async def extract(request: Request, name: Name = "file", ocr: bool = False) -> Response:
        """Take the text out of a PDF, DOCX, HTML, e-mail or text file, sent as the body. Its name hints at which."""
        return await read_file(request, name, partial(answers.extracted, ocr=ocr), ocr)

    @router.post("/sheet/columns", openapi_extra=described.route(schemas.Columns) | {"requestBody": FILE_BODY})
    async def sheet_columns(request: Request, name: Name = "file") -> Response:
        """List the columns of a CSV, Excel or ODS file, sent as the body."""
        return await read_file(request, name, sheets.columns)

    @router.post("/sheet/texts", openapi_extra=described.route(schemas.SheetTexts) | {"requestBody": FILE_BODY})
    async def sheet_texts(request: Request, name: Name = "file", column: Name = "text") -> Response:
        """Take a text from each row of a CSV, Excel or ODS file, sent as the body."""
        return await read_file(request, name, partial(sheets.texts, column=column))

    @router.post(
        "/sheet/sorted",
        response_class=Response,
        openapi_extra=described.body(schemas.SortedSheet) | file_of_type("xlsx", "csv"),
    )
    async def sheet_sorted(request: Request) -> Response:
        """Give spreadsheets back with each request's areas and reasons, as a person has corrected them."""
        body = await body_of(request, schemas.SortedSheet)
        seconds = lanes.timeout or time_limit(FORMATTED_COST * len(await request.body()))
        return await lanes.extract.answer(request, partial(intake.sheet_of, body), seconds, FILE_TYPES[body.format])

    return router


def file_of_type(*formats: str) -> dict[str, Any]:
    return {"responses": {"200": {"content": {FILE_TYPES[name]: {} for name in formats}}}}


async def refusal(request: Request, error: Exception) -> Response:
    """Gives the cause in one line."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}"
        return JSONResponse({"detail": printable(cause)}, 422)
    is_unable = isinstance(error, MissingExtraError | ModelError | WorkerKilledError)
    status = 500 if isinstance(error, BugError) else 503 if is_unable else 422
    return JSONResponse({"detail": printable(str(error))}, status)
