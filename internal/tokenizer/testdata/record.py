"""Records the ids that Hugging Face's tokenizers library gives, for tokenizer_test.go.

    python record.py                   the small tokenizers and records of this folder
    python record.py OUT MODEL...      large records in OUT, for the tokenizer.json of each MODEL folder
"""

import json
import random
import sys
from pathlib import Path

from tokenizers import AddedToken, Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

ODD = [
    *"\t\n\r\0\x01\x7f\x85\xa0\xad\u200b\u200d\u2028\ufeff\ufffd\u0301\u0308\ufe0f▁  İßΣéÉﬁ①Ａ가中文。$^,",
    *"\u166d\u1734\u1885\u2e43\u08e2\U0002b820",
    *["\r\n", "[SEP]", "[sep]", "<s>", " <mask> ", "<unk>", "ﬁ\u0301", "Ａ\u0301", "e\u0301", "##", "aaaaa", "New York"],
    *["👨‍👩‍👧", "🇩🇪", "👍🏽", "1️⃣", "क्षि"],
]
WORDS = "the The cafe café renew renewal renewals insurance unrenewed a fi".split()
PIECES = [*"abcefilnrstuwyEAT1,。中文é", "i\u0307", "aa", "the", "cafe", "re", "new", "renew", "al", "ins", "urance", "👍"]


def character_map(rules):
    """Compiles a trie in which each node has a block of 256 units to itself."""
    units, replacements, blocks = [256 << 10] + [0] * 511, b"", {b"": 256}
    for key, value in rules.items():
        key = key.encode()
        for end in range(1, len(key) + 1):
            at = blocks[key[: end - 1]] ^ key[end - 1]
            if key[:end] not in blocks:
                blocks[key[:end]] = len(units)
                units[at] = (at ^ len(units)) << 10 | key[end - 1]
                units += [0] * 256
        units[at] |= 1 << 8
        units[blocks[key]] = 1 << 31 | len(replacements)
        replacements += value.encode() + b"\0"
    return b"".join(n.to_bytes(4, "little") for n in [4 * len(units), *units]) + replacements


def small_tokenizers():
    vocabulary = {p: i for i, p in enumerate(["[UNK]", "[CLS]", "[SEP]", *PIECES, *("##" + p for p in PIECES)])}
    for name, lowercase in ("bert", True), ("cased", False):
        t = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]", max_input_chars_per_word=12))
        t.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
        t.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        t.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
        t.add_special_tokens(["[CLS]", "[SEP]"])
        t.add_tokens(["New", "New York"])
        yield name, t

    scored = [(p, -random.randrange(2, 9) / 2) for p in ["<s>", "</s>", "<unk>", "▁", *PIECES, *("▁" + p for p in PIECES[::2])]]
    compiled = normalizers.Precompiled(character_map({"\x01": "", "\r": " ", "ﬁ": "fi", "e\u0301": "é"}))
    for name in "xlmr", "spaces":
        t = Tokenizer(models.Unigram(scored, unk_id=2))
        t.add_special_tokens(["<s>", "<unk>", AddedToken("<mask>", lstrip=True, rstrip=name == "spaces")])
        if name == "xlmr":
            t.normalizer = compiled
            t.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
            t.post_processor = processors.TemplateProcessing("<s> $A </s>", "<s> $A </s> $B:1 </s>:1", [("<s>", 0), ("</s>", 1)])
        else:
            t.normalizer = normalizers.Sequence([normalizers.Strip(), normalizers.Replace(Regex(" {2,}"), "▁")])
            t.pre_tokenizer = pre_tokenizers.Metaspace()
            t.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
        yield name, t


def mixtures(words, count, longest):
    return ["".join(random.choice(random.choice([ODD, words])) for _ in range(random.randrange(longest))) for _ in range(count)]


def record(tokenizer, path, texts, to_shorten):
    tokenizer.no_padding()
    tokenizer.no_truncation()
    cases = [{"a": text, "ids": e.ids} for text, e in zip(texts, tokenizer.encode_batch_fast(texts))]
    for a, b in zip(to_shorten, reversed(to_shorten)):
        limit = random.randrange(6, 30)
        tokenizer.enable_truncation(limit)
        pair = tokenizer.encode(a, b)
        cases.append({"a": a, "limit": limit, "ids": tokenizer.encode(a).ids})
        cases.append({"a": a, "b": b, "limit": limit, "ids": pair.ids, "types": pair.type_ids})
    path.write_text("".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases))


def main():
    random.seed(1)
    if len(sys.argv) == 1:
        spaced = WORDS + [" " + word for word in WORDS]
        for name, tokenizer in small_tokenizers():
            path = Path(__file__).with_name(name + ".json")
            tokenizer.save(str(path), pretty=False)
            record(tokenizer, path.with_suffix(".jsonl"), [f"a{odd}b {odd}" for odd in ODD] + mixtures(spaced, 20, 10), mixtures(spaced, 8, 10))
        return
    points = [*range(0xD800), *range(0xE000, 0x32400), *range(0xE0000, 0xE0200), *range(0x32400, 0x110000, 97)]
    prose = [line for page in Path(__file__).parents[3].glob("docs/*.md") for line in page.read_text("utf-8").splitlines()]
    for model in map(Path, sys.argv[2:]):
        path = Path(sys.argv[1], model.name + ".json")
        path.write_bytes((model / "tokenizer.json").read_bytes())
        tokenizer = Tokenizer.from_file(str(path))
        words = [word.replace("▁", " ").removeprefix("##") for word in sorted(tokenizer.get_vocab())]
        texts = [f"a{chr(point)}b {chr(point)}" for point in points] + mixtures(words, 20_000, 30) + prose
        record(tokenizer, path.with_suffix(".jsonl"), texts, mixtures(words, 2_000, 30))


main()
