"""Downloads one of OpenAI's Whisper models, and writes it in the format that whisper.cpp loads.

Usage: convert.py openai/whisper-base FILE
"""

import json
import struct
import sys
from pathlib import Path

import numpy
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

SIZES = """vocab_size max_source_positions d_model encoder_attention_heads encoder_layers
    max_target_positions d_model decoder_attention_heads decoder_layers num_mel_bins""".split()

# From the names of transformers to OpenAI's own, in the order of replacing.
NAMES = {
    "model.": "",
    "layers": "blocks",
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
}

# A vocabulary spells a visible byte as itself, and the others as the characters from U+0100 on.
VISIBLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
BYTES = {chr(b): b for b in VISIBLE} | {chr(0x100 + i): b for i, b in enumerate(sorted(set(range(256)) - set(VISIBLE)))}


def integers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def parts(model):
    def read(name):
        return json.loads(Path(hf_hub_download(model, name)).read_bytes())

    config, vocabulary = read("config.json"), read("vocab.json")
    yield b"lmgg" + integers(*(config[size] for size in SIZES), 1)  # 1: the matrices have half precision
    filters = numpy.array(read("preprocessor_config.json")["mel_filters"], "<f4")
    yield integers(*filters.shape) + filters.tobytes() + integers(len(vocabulary))
    for token in sorted(vocabulary, key=vocabulary.get):
        yield integers(len(token)) + bytes(BYTES[letter] for letter in token)
    for name, tensor in load_file(hf_hub_download(model, "model.safetensors")).items():
        for theirs, ours in NAMES.items():
            name = name.replace(theirs, ours)
        half = tensor.ndim > 1 and "positional" not in name
        if "conv" in name and tensor.ndim == 1:
            tensor = tensor[:, None]
        yield integers(tensor.ndim, len(name), half, *reversed(tensor.shape)) + name.encode()
        yield tensor.astype("<f2" if half else "<f4").tobytes()


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(b"".join(parts(sys.argv[1])))
