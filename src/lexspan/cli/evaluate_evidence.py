"""lexspan evaluate evidence"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from lexspan.annotations.conll import conll_block
from lexspan.annotations.corpus import ANNOTATED, read_corpus, seen
from lexspan.annotations.votes import Case, cases_of, majority
from lexspan.cli.options import (
    add_device,
    add_encoder,
    add_label_threshold,
    add_labels,
    add_model,
    add_threshold,
    chosen_highlighter,
)
from lexspan.cli.streams import check_apart, show
from lexspan.evidence import whole
from lexspan.evidence.baselines import BASELINES, LEAVE_ONE_OUT, baseline_tallies
from lexspan.evidence.predictions import predict, read_marks, read_predictions, suggested_marks, suggestion_counts
from lexspan.evidence.scoring import Scores, Tally, scores_of, tally
from lexspan.files.inputs import find_files
from lexspan.files.outputs import encoded, open_output
from lexspan.text.counts import Counts
from lexspan.text.errors import InputError
from lexspan.text.escapes import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Score spans and words against the majority's and the best-matched annotator's, in percent."
    parser.add_argument("gold", nargs="+", type=Path, metavar="GOLD", help="annotated JSON Lines or CoNLL, or a folder")
    source = parser.add_mutually_exclusive_group(required=True)
    add_model(source, "")
    add_labels(source, "")
    source.add_argument("--baseline", choices=BASELINES, help="chance, or the annotators' own scores")
    source.add_argument("--predictions", type=Path, metavar="FILE", help="any system's highlights, as JSON Lines")
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--whole", action="store_true", help="give no label, so that a false find counts too")
    job.add_argument("--suggestions", action="store_true", help="score the labels that a model suggests, not spans")
    add_threshold(parser)
    add_label_threshold(parser)
    add_encoder(parser)
    add_device(parser)
    parser.add_argument("--conll", type=Path, metavar="FILE", help="write each word's majority tag and predicted tag")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if arguments.suggestions:
        return score_suggestions(arguments)
    if arguments.whole:
        return score_whole(arguments)
    if arguments.label_threshold is not None:
        raise InputError("--label-threshold goes with --suggestions or --whole")
    if arguments.threshold is not None and (arguments.baseline or arguments.predictions):
        raise InputError("--threshold is for a model, not for a baseline or predictions")
    cases = list(cases_of(read_corpus(arguments.gold)))
    tallies = tallies_for(cases, arguments)
    grouped = defaultdict(list)
    for case, counts in zip(cases, tallies, strict=True):
        grouped[case.label].append(counts)
    overall, labels = scores_of(tallies), {label: scores_of(some) for label, some in sorted(grouped.items())}
    if arguments.format == "json":
        show(json.dumps({"overall": overall, "labels": labels}, indent=2, ensure_ascii=False))
    else:
        show(f"{label_table(labels, {label: len(some) for label, some in grouped.items()})}\n\n{table(overall)}")


def score_suggestions(arguments: argparse.Namespace) -> None:
    if arguments.baseline or arguments.predictions or arguments.conll or arguments.threshold is not None:
        raise InputError("--suggestions goes with --model or --labels, and with neither --conll nor --threshold")
    documents = seen(read_corpus(arguments.gold))
    counts = suggestion_counts(chosen_highlighter(arguments), documents, arguments.label_threshold)
    overall, labels = sum(counts.values(), Counts()).figures(), {x: some.figures() for x, some in counts.items()}
    if arguments.format == "json":
        show(json.dumps({"overall": overall, "labels": labels}, indent=2, ensure_ascii=False))
    else:
        show(table({**labels, "all labels (micro)": overall}))


def score_whole(arguments: argparse.Namespace) -> None:
    if arguments.baseline or arguments.conll:
        raise InputError("--whole goes with --model, --labels or --predictions, and not with --conll")
    documents = seen(read_corpus(arguments.gold))
    thresholds = arguments.threshold, arguments.label_threshold
    if not arguments.predictions:
        found = list(suggested_marks(chosen_highlighter(arguments), documents, *thresholds))
    elif thresholds == (None, None):
        found = read_marks(arguments.predictions, documents)
    else:
        raise InputError("a threshold is for a model, not for predictions")
    tallies = whole.tallies_of(zip(found, map(whole.gold_of, documents), strict=True))
    overall, labels = whole.pooled(tallies.values()), {label: whole.pooled([own]) for label, own in tallies.items()}
    if arguments.format == "json":
        show(json.dumps({"overall": overall, "labels": labels}, indent=2, ensure_ascii=False))
    else:
        texts = {label: own["presence"].true for label, own in tallies.items()}
        show(f"{label_table(labels, texts)}\n\n{table(overall)}" if labels else table(overall))


def tallies_for(cases: list[Case], arguments: argparse.Namespace) -> list[Tally]:
    if arguments.baseline:
        if arguments.conll:
            raise InputError("--conll is for a model or predictions, not for a baseline")
        if arguments.baseline == LEAVE_ONE_OUT and all(len(case.voters) == 1 for case in cases):
            raise InputError("leave-one-out needs a text and label that two annotators marked, and the data has none")
        return baseline_tallies(arguments.baseline, cases)
    if arguments.conll:
        check_apart(arguments.conll, find_files(filter(None, [*arguments.gold, arguments.predictions]), ANNOTATED))
    if arguments.predictions:
        predictions = read_predictions(arguments.predictions, cases)
    else:
        predictions = predict(chosen_highlighter(arguments), cases, arguments.threshold)
    if arguments.conll:
        pairs = zip(cases, predictions, strict=True)
        blocks = (conll_block(c.document.words, c.label, [majority(c.voters.values()), spans]) for c, spans in pairs)
        with open_output(arguments.conll) as output:
            output.writelines(map(encoded, blocks))
    return list(map(tally, cases, predictions))


def table(scores: Scores) -> str:
    width = max(len(printable(name)) for name in scores)
    rows = (f"{printable(name):{width}}" + "".join(f"{x:11.2f}" for x in own.values()) for name, own in scores.items())
    return "\n".join([f"{'':{width}}{'precision':>11}{'recall':>11}{'F1':>11}", *rows])


def label_table(labels: dict[str, Scores], texts: dict[str, int]) -> str:
    width = max(len(printable(label)) for label in [*labels, "F1 by label"])
    lines = ["F1 by label".ljust(width) + "  texts" + "".join(f"  {setup}" for setup in next(iter(labels.values())))]
    for label, scores in labels.items():
        figures = "".join(f"{figures['f1']:{len(setup) + 2}.2f}" for setup, figures in scores.items())
        lines.append(f"{printable(label):{width}}{texts[label]:7}{figures}")
    return "\n".join(lines)
