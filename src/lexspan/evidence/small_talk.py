"""Tells a request for help from small talk, spam and the like, where no label fits it well."""

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.embedder import Embedder
from lexspan.evidence.meanings import meaning_of, nearness

NEUTRAL = ("I need some advice.", "A legal problem.", "What happened yesterday.", "The terms of this document.")
REQUEST = (
    "I need legal advice. What are my rights? I have a dispute and may have to go to court. They refuse to pay me. "
    "I was treated unfairly, what can I do?"
)
SMALL_TALK = (
    "Thank you, and best wishes. Hello, this is a test. What are your opening hours, and how do I get there? "
    "An advertisement, a special offer or a newsletter. A recipe for cooking. Sport, music, films and hobbies. "
    "The weather and a holiday trip. How do I fix my computer or phone? An automatic reply."
)
MARGIN = 0.05  # by which a request lies nearer to its label and to REQUEST than to SMALL_TALK


class Landmarks:
    """Where these texts lie for one embedder."""

    def __init__(self, embedder: Embedder) -> None:
        self.neutral = embedder.of_texts(NEUTRAL)
        pairs = len(NEUTRAL) * (len(NEUTRAL) - 1)
        # The distance between unrelated texts. Dividing by it puts different encoders on one scale.
        self.distance = float((1 - self.neutral @ self.neutral.T).sum() / pairs)
        self._meanings = (
            meaning_of("A legal problem", REQUEST, embedder),
            meaning_of("Small talk", SMALL_TALK, embedder),
        )

    def is_request(self, vector: Floats, label_nearness: float) -> bool:
        """From a text's vector, and its nearness to its likeliest label."""
        request, small_talk = nearness(vector[None], self._meanings)[0]
        return bool((label_nearness + request) / 2 - small_talk > MARGIN * self.distance)
