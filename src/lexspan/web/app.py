"""The routes."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from lexspan import __version__
from lexspan.batch.jobs import Chunk, Highlight, Job, Split
from lexspan.batch.workers import process_pool
from lexspan.core.errors import InputError, LexspanError, MissingExtraError, ModelError
from lexspan.core.limits import LIMITS
from lexspan.documents.document import Document
from lexspan.render.pages import STYLE
from lexspan.render.terminal import printable
from lexspan.web import answers, schemas
from lexspan.web.lanes import Lane

STATIC = Path(__file__).with_name("static")
ABOUT = (
    "Finds spans in legal text. Offsets count Unicode code points, and the end is exclusive. "
    "In JavaScript, a span's text is `Array.from(text).slice(start, end).join('')`. No text is logged or stored."
)
PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": schemas.Problem, "description": "Refused, with the cause"}
}
FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
QUICK_ROOM, SLOW_ROOM = 128, 8  # requests that may be at work or waiting in a lane


def create_app(split: Split, highlight: Highlight, needs_token: bool) -> FastAPI:
    # The interactive pages are off, as they would load scripts from elsewhere.
    app = FastAPI(title="lexspan", version=__version__, description=ABOUT, docs_url=None, redoc_url=None)
    bearer = [Depends(HTTPBearer(auto_error=False))] * needs_token  # for the document: the guard checks the token
    app.include_router(api(split, highlight), prefix="/v1", responses=PROBLEMS, dependencies=bearer)
    app.mount("/static", StaticFiles(directory=STATIC))
    for error in RequestValidationError, LexspanError, ClientDisconnect:
        app.add_exception_handler(error, refusal)

    @app.get("/health")
    async def health() -> schemas.Health:
        return schemas.Health(status="ok", version=__version__)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/report.css", include_in_schema=False)
    async def style() -> Response:
        return FileResponse(STYLE)

    return app


def api(splitting: Split, highlighting: Highlight) -> APIRouter:
    router, spare_cores = APIRouter(), max((os.cpu_count() or 1) - 1, 1)
    quick = Lane(partial(ThreadPoolExecutor, 4), QUICK_ROOM)
    evidence, files = (Lane(partial(process_pool, 1, spare_cores), SLOW_ROOM) for _ in range(2))

    async def answer(lane: Lane, job: Job, body: schemas.TextRequest) -> Response:
        document = Document(body.text, {"id": body.name}, [(x.start, x.page) for x in body.page_starts])
        return await lane.answer(answers.results, job, document, body.report)

    @router.post("/split", response_model=schemas.Spans)
    async def split(body: schemas.SplitRequest) -> Response:
        """Split a text into sentences."""
        job = replace(splitting, convention=body.convention, abbreviations=tuple(body.abbreviations))
        return await answer(quick, job, body)

    @router.post("/chunk", response_model=schemas.Spans)
    async def chunk(body: schemas.ChunkRequest) -> Response:
        """Pack whole sentences into chunks."""
        settings: dict[str, Any] = vars(splitting) | {"abbreviations": tuple(body.abbreviations)}
        return await answer(quick, Chunk(**settings, max_size=body.max_size, overlap=body.overlap), body)

    @router.post("/highlight", response_model=schemas.Highlights)
    async def highlight(body: schemas.HighlightRequest) -> Response:
        """Mark the evidence for labels, or suggest labels with their evidence. This gives no legal advice."""
        asked = tuple(dict.fromkeys([body.label] if isinstance(body.label, str) else body.label))
        if asked and body.top:
            raise InputError("give label or top, not both")
        return await answer(evidence, replace(highlighting, labels=asked, top=body.top, threshold=body.threshold), body)

    @router.get("/labels", response_model=schemas.Labels)
    async def labels() -> Response:
        """List the labels that /v1/highlight knows."""
        return await evidence.answer(answers.labels, highlighting)

    @router.post("/extract", response_model=schemas.Extracted, openapi_extra={"requestBody": FILE_BODY})
    async def extract(request: Request, name: Annotated[str, Query(max_length=1000)] = "file") -> Response:
        """Take the text out of a PDF, DOCX, HTML or text file, sent as the body. Its name helps to tell its format."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise InputError("send the file itself as the body, as curl's --data-binary does, and not a form")
        return await files.answer(answers.extracted, await request.body(), name, LIMITS)

    return router


async def refusal(request: Request, error: Exception) -> Response:
    """One line, and never the input."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}"
        if not isinstance(error.body, dict) and first["type"] != "json_invalid" and first["loc"][0] == "body":
            cause = "the body must be a JSON object, sent as application/json"
        return JSONResponse({"detail": printable(cause)}, 422)
    unable = isinstance(error, MissingExtraError | ModelError)
    return JSONResponse({"detail": printable(str(error))}, 503 if unable else 422)
