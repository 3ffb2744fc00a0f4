"""What is done to each document. A job holds only settings, so it is cheap to send to a worker."""

from lexspan.pipeline.jobs.clauses import Clauses
from lexspan.pipeline.jobs.highlight import Highlight
from lexspan.pipeline.jobs.job import Job
from lexspan.pipeline.jobs.structure import Chunk, Outline, Split

__all__ = ["Chunk", "Clauses", "Highlight", "Job", "Outline", "Split"]
