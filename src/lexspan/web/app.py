"""The routes."""

import os
from dataclasses import replace
from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from msgspec import to_builtins
from starlette.requests import ClientDisconnect

from lexspan import __version__
from lexspan.pipeline.item import Item
from lexspan.pipeline.jobs import Chunk, Clauses, Highlight, Job, Outline, Split
from lexspan.render.pages import STYLE
from lexspan.render.terminal import printable
from lexspan.text.errors import InputError, LexspanError, MissingExtraError, ModelError
from lexspan.web import answers, schemas, sheets
from lexspan.web.assets import STATIC, Assets, asset
from lexspan.web.bodies import Descriptions, body_of, file_of
from lexspan.web.lanes import Lane, ProcessLane, ThreadLane
from lexspan.web.memory import BodyMemory

ABOUT = (
    "Finds spans in legal text. Offsets count Unicode code points, and the end is exclusive. "
    "In JavaScript, a span's text is `Array.from(text).slice(start, end).join('')`. No text is logged or stored."
)
FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
QUICK_ROOM, SLOW_ROOM = 128, 8  # requests that may be at work or waiting in a lane
Name = Annotated[str, Query(max_length=1000)]


def create_app(split: Split, highlight: Highlight, memory: BodyMemory, needs_token: bool) -> FastAPI:
    # The interactive pages are off, as they would load scripts from elsewhere.
    app = FastAPI(title="lexspan", version=__version__, description=ABOUT, docs_url=None, redoc_url=None)
    bearer = [Depends(HTTPBearer(auto_error=False))] if needs_token else []  # for the document: the guard checks it
    described = Descriptions()
    problem = {"description": "Refused, with the cause", **described.content(schemas.Problem)}
    spare_cores = max((os.cpu_count() or 1) - 1, 1)
    quick = ThreadLane(QUICK_ROOM)
    evidence, files = ProcessLane(SLOW_ROOM, spare_cores), ProcessLane(SLOW_ROOM, spare_cores)
    routes = api(split, highlight, described, quick, evidence, files)
    app.include_router(routes, prefix="/v1", responses={"4XX": problem}, dependencies=bearer)
    app.mount("/static", Assets(directory=STATIC))
    for error in RequestValidationError, LexspanError, ClientDisconnect:
        app.add_exception_handler(error, refusal)

    instance = uuid4().hex

    @app.get("/health", openapi_extra=described.route(schemas.Health))
    async def health() -> Response:
        """Say whether there is room for requests. A busy server is alive, so it too answers with status 200."""
        rooms: dict[str, Lane | BodyMemory] = {
            "split": quick,
            "highlight": evidence,
            "extract": files,
            "memory": memory,
        }
        full = [name for name, room in rooms.items() if room.is_full]
        return JSONResponse(to_builtins(schemas.Health("busy" if full else "ok", __version__, instance, full)))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return asset(STATIC / "index.html")

    @app.get("/report.css", include_in_schema=False)
    async def style() -> Response:
        return asset(STYLE)

    app.openapi().setdefault("components", {})["schemas"] = described.components
    return app


def api(
    splitting: Split, highlighting: Highlight, described: Descriptions, quick: Lane, evidence: Lane, files: Lane
) -> APIRouter:
    router = APIRouter()

    async def answer(lane: Lane, request: Request, job: Job, body: schemas.TextRequest) -> Response:
        item = Item(body.document(), {"id": body.name})
        return await lane.answer(request, answers.results, job, item, body.report)

    @router.post("/split", openapi_extra=described.route(schemas.Spans, schemas.SplitRequest))
    async def split(request: Request) -> Response:
        """Split a text into sentences."""
        body = await body_of(request, schemas.SplitRequest)
        job = replace(splitting, convention=body.convention, abbreviations=tuple(body.abbreviations))
        return await answer(quick, request, job, body)

    @router.post("/chunk", openapi_extra=described.route(schemas.Spans, schemas.ChunkRequest))
    async def chunk(request: Request) -> Response:
        """Pack whole sentences into chunks that follow the outline."""
        body = await body_of(request, schemas.ChunkRequest)
        settings: dict[str, Any] = vars(splitting) | {"abbreviations": tuple(body.abbreviations)}
        job = Chunk(**settings, max_size=body.max_size, overlap=body.overlap, count_context=body.count_context)
        return await answer(quick, request, job, body)

    @router.post("/outline", openapi_extra=described.route(schemas.Units, schemas.TextRequest))
    async def outline(request: Request) -> Response:
        """Find the tree of articles and clauses, with their citations."""
        return await answer(quick, request, Outline(), await body_of(request, schemas.TextRequest))

    @router.post("/clauses", openapi_extra=described.route(schemas.Highlights, schemas.TextRequest))
    async def clauses(request: Request) -> Response:
        """Find the clauses of an English contract, with their citations. This gives no legal advice."""
        return await answer(quick, request, Clauses(), await body_of(request, schemas.TextRequest))

    @router.post("/highlight", openapi_extra=described.route(schemas.Highlights, schemas.HighlightRequest))
    async def highlight(request: Request) -> Response:
        """Mark the evidence for labels, or suggest labels with their evidence.

        This sorts requests, and gives no legal advice. It can miss danger, and replaces no reading by a person.
        """
        body = await body_of(request, schemas.HighlightRequest)
        asked = tuple(dict.fromkeys([body.label] if isinstance(body.label, str) else body.label))
        if asked and body.top:
            raise InputError("give label or top, not both")
        job = replace(highlighting, labels=asked, top=body.top, threshold=body.threshold)
        job = replace(job, label_threshold=body.label_threshold, urgent=tuple(body.urgent))
        return await answer(evidence, request, job, body)

    @router.get("/labels", openapi_extra=described.route(schemas.Labels))
    async def labels(request: Request) -> Response:
        """List the labels that /v1/highlight knows."""
        await request.body()  # only a whole request may take a place in a lane
        return await evidence.answer(request, answers.labels, highlighting)

    @router.post("/extract", openapi_extra=described.route(schemas.Extracted) | {"requestBody": FILE_BODY})
    async def extract(request: Request, name: Name = "file", ocr: bool = False) -> Response:
        """Take the text out of a PDF, DOCX, HTML or text file, sent as the body. Its name helps to tell its format."""
        return await files.answer(request, answers.extracted, await file_of(request), name, ocr)

    @router.post("/sheet/columns", openapi_extra=described.route(schemas.Columns) | {"requestBody": FILE_BODY})
    async def sheet_columns(request: Request, name: Name = "file") -> Response:
        """List the columns of a CSV, Excel or ODS file, sent as the body."""
        return await files.answer(request, sheets.columns, await file_of(request), name)

    @router.post("/sheet/texts", openapi_extra=described.route(schemas.SheetTexts) | {"requestBody": FILE_BODY})
    async def sheet_texts(request: Request, name: Name = "file", column: Name = "text") -> Response:
        """Take a text from each row of a CSV, Excel or ODS file, sent as the body."""
        return await files.answer(request, sheets.texts, await file_of(request), name, column)

    return router


async def refusal(request: Request, error: Exception) -> Response:
    """One line, and never the input."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}"
        return JSONResponse({"detail": printable(cause)}, 422)
    unable = isinstance(error, MissingExtraError | ModelError)
    return JSONResponse({"detail": printable(str(error))}, 503 if unable else 422)
