"""An invented corpus, and encoders small enough to train on it in seconds."""

import json
from random import Random

NOUNS = ["rent", "lease", "fee", "court", "tenant", "notice"]
VERBS = ["is due", "has ended", "stands", "was read in full", "follows article 4"]


def document(chance, count=12, **fields):
    """Half of its sentences end at a line break with no stop or capital, so a model must see the breaks."""
    text, spans = "", []
    for _ in range(count):
        clauses = [f"the {chance.choice(NOUNS)} {chance.choice(VERBS)}" for _ in range(chance.randint(1, 3))]
        stop, gap = chance.choice([(".", " "), ("", "\n")])
        spans.append({"start": len(text), "end": len(text := text + " ".join(clauses) + stop)})
        text += gap
    return {"text": text, "spans": spans, **fields}


def write_corpus(path, count=40, seed=0, cells=({},)):
    chance = Random(seed)
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text("".join(json.dumps(document(chance, **cell)) + "\n" for cell in cells for _ in range(count)))
    return path


def write_encoder(folder, architecture="bert"):
    """With random weights, and a tokenizer that drops all white space, as BERT's does."""
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", "the", *NOUNS, *" ".join(VERBS).split(), "money", "process"]
    tokenizer = Tokenizer(models.WordPiece({word: number for number, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        architecture, vocab_size=len(words), max_position_embeddings=66, pad_token_id=0, **sizes
    )
    torch.manual_seed(0)
    AutoModel.from_config(config).save_pretrained(folder)
    return folder


TOPICS = {"money": ["rent", "fee"], "court process": ["court", "notice"]}


def story(chance, count=6, nouns=NOUNS, topics=TOPICS, **fields):
    """A clause supports its noun's label. Two annotators mark it whole, and the third only its noun."""
    text, marks = "", {}
    for _ in range(count):
        noun = chance.choice(nouns)
        start, end = len(text), len(text := f"{text}the {noun} {chance.choice(VERBS)}")
        text += " . "
        for label in (label for label, topic in topics.items() if noun in topic):
            for annotator, span in {
                "a": (start, end),
                "b": (start, end),
                "c": (start + 4, start + 4 + len(noun)),
            }.items():
                marks.setdefault((annotator, label), []).append({"start": span[0], "end": span[1]})
    annotations = [{"annotator": who, "label": label, "spans": spans} for (who, label), spans in marks.items()]
    return {"text": text, "annotators": ["a", "b", "c"], "annotations": annotations, **fields}


def write_stories(path, count=60, seed=0):
    """Each has one label, so that a tagger can succeed without learning to read it."""
    chance, nouns = Random(seed), [[*topic, "lease", "tenant"] for topic in TOPICS.values()]
    stories = (story(chance, 4, chance.choice(nouns), id=f"{seed}-{number}") for number in range(count))
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text("".join(json.dumps(one) + "\n" for one in stories))
    return path
