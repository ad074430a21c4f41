"""Finding a sentence encoder's files, in a folder or on Hugging Face."""

from pathlib import Path

import numpy as np

from sayagain.errors import SayagainError
from sayagain.topics.encoder import MISSING_EXTRA, Encoder, EncoderFiles

NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # Smallest first.
TOKENIZERS = ("tokenizer.json", "onnx/tokenizer.json")


def fetch_encoder(name: str) -> EncoderFiles:
    """Read the encoder in the folder `name`, or else download the model of that name, and check that it runs."""
    files = EncoderFiles(*(np.fromfile(_find(name, choices), np.uint8) for choices in (NETWORKS, TOKENIZERS)))
    try:
        Encoder(files).embed([("hello",)])
    except SayagainError:
        raise
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise SayagainError(f"the encoder {name} does not run as a sentence encoder: {error}") from error
    return files


def _find(name: str, choices: tuple[str, ...]) -> Path:
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return _download(name, choices)
    for choice in choices:
        if (folder / choice).is_file():
            return folder / choice
    raise SayagainError(f"the encoder's folder {name} has none of {', '.join(choices)}")


def _download(name: str, choices: tuple[str, ...]) -> Path:
    try:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import EntryNotFoundError
    except ImportError as error:
        raise SayagainError(MISSING_EXTRA) from error
    for choice in choices:
        try:
            return Path(hf_hub_download(name, choice))
        except EntryNotFoundError:  # Also raised when the hub is out of reach and the file is not in the cache.
            continue
        except Exception as error:  # The hub's client passes on the errors of its HTTP library.
            cause = str(error).strip().partition("\n")[0]
            raise SayagainError(
                f"the encoder {name} is no folder, and Hugging Face did not give it: {cause}"
            ) from error
    raise SayagainError(
        f"the encoder {name} is no folder, and Hugging Face is out of reach or has none of {', '.join(choices)} for it"
    )
