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

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", "the", *NOUNS, *" ".join(VERBS).split()]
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
