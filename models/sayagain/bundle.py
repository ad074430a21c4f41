"""A bundle: the fitted models that decide turns, and the folder of JSON and arrays that holds them."""

import hashlib
import io
import logging
import os
import re
import tempfile
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
import orjson

from sayagain.confidence.estimator import uncalibrated
from sayagain.confidence.model import ConfidenceModel
from sayagain.dialogue import DialogueModel, ErrorModel
from sayagain.dialogue.history import HistoryModel
from sayagain.domain import Domain
from sayagain.errors import BundleError
from sayagain.migrations import FORMAT, migrate
from sayagain.monitoring import Reference
from sayagain.prompting import PromptModel
from sayagain.spelling.model import SpellingModel
from sayagain.topics import TopicModel

# Raise this with any change that moves a feature, and run tests/stored/test_features.py. If models that were fitted
# on the earlier features are no longer calibrated, raise CALIBRATED_SINCE to match.
FEATURES = 5
CALIBRATED_SINCE = 1
MANIFEST = "bundle.json"
_PART = re.compile(r"models-[0-9a-f]{16}\.json|array-[0-9a-f]{16}\.npy")

Preset = Literal["default", "paper"]


class Bundle(msgspec.Struct, frozen=True):
    """Everything that deciding needs. `digest` is its content hash, set when it is saved or loaded."""

    domain: Domain
    preset: Preset
    confidence_model: ConfidenceModel = msgspec.field(name="hearing")
    dialogue: DialogueModel
    history: HistoryModel | None = msgspec.field(default=None, name="recall")
    topics: TopicModel | None = None
    errors: ErrorModel | None = None
    reference: Reference | None = None
    prompts: PromptModel | None = None
    features: int = FEATURES  # The version of the code that computed the features that it was fitted on.
    digest: str = ""
    spelling: dict[str, SpellingModel] = {}  # By recogniser.

    @property
    def name(self) -> str:
        return f"{self.domain.name}-{self.digest[:6] or 'unsaved'}"


def trustworthy(bundle: Bundle) -> Bundle:
    """The bundle, or if today's features differ too much from those that it was fitted on, its uncalibrated part."""
    if CALIBRATED_SINCE <= bundle.features <= FEATURES:
        return bundle
    _ask_for_retraining(bundle.name, bundle.features)
    return msgspec.structs.replace(bundle, confidence_model=uncalibrated(bundle.confidence_model))


@cache
def _ask_for_retraining(name: str, features: int) -> None:
    logging.getLogger(__name__).warning(
        "%s was fitted on version %d of the features, and this sayagain computes version %d. "
        "Its decisions say `calibrated: false` until you train it again.",
        *(name, features, FEATURES),
    )


class _Manifest(msgspec.Struct):
    format: int
    name: str
    digest: str
    files: dict[str, str]  # The SHA-256 of each.


def save_bundle(bundle: Bundle, folder: str | os.PathLike[str]) -> Bundle:
    """Write a bundle to a new or empty folder, or over another bundle, and return it with its content hash.

    Readers see the old bundle or the new one, whenever the writer stops: files are named by their content, and the
    manifest that lists them is renamed into place last.
    """
    folder = Path(folder)
    check_destination(folder)
    files = _files(bundle)
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    bundle = msgspec.structs.replace(bundle, digest=_digest(hashes))
    manifest = msgspec.to_builtins(_Manifest(FORMAT, bundle.name, bundle.digest, hashes))
    files[MANIFEST] = orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    exists = folder.is_dir()
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".writing-", dir=folder if exists else folder.parent) as scratch:
        staged = Path(scratch, "bundle")
        staged.mkdir()
        for name, content in files.items():
            with (staged / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        if not exists:
            staged.rename(folder)
            return bundle
        for name in files:
            (staged / name).replace(folder / name)
    for path in folder.iterdir():
        if _PART.fullmatch(path.name) and path.name not in files:
            path.unlink()
    return bundle


def check_destination(folder: Path) -> None:
    """Refuse to write a bundle among other files."""
    names = [path.name for path in folder.glob("[!.]*")]
    is_bundle = MANIFEST in names and any(map(_PART.fullmatch, names))  # Other programs write a bundle.json too.
    if folder.is_file() or (names and not is_bundle):
        raise BundleError(f"{folder} is neither a bundle nor an empty folder, so it is left alone")


def load_bundle(folder: str | os.PathLike[str]) -> Bundle:
    """Read a bundle and check it against its content hash. Raises `BundleError`."""
    folder = Path(folder)
    if not (folder / MANIFEST).is_file():
        raise BundleError(f"{folder} is not a bundle: it has no {MANIFEST}. `sayagain train --out DIR` makes one")
    name = MANIFEST
    try:
        fields = orjson.loads((folder / name).read_bytes())
        if fields["format"] > FORMAT:
            raise BundleError(
                f"bundle {folder} has format {fields['format']}, which is newer than this sayagain's {FORMAT}: upgrade"
            )
        manifest = msgspec.convert(fields, _Manifest)
        if manifest.digest != _digest(manifest.files):
            raise ValueError("it does not match its content hash")
        parts = {}
        for name, expected in manifest.files.items():
            content = (folder / Path(name).name).read_bytes()
            if hashlib.sha256(content).hexdigest() != expected:
                raise ValueError("it does not match its hash")
            is_array = name.endswith(".npy")
            parts[name if is_array else ""] = np.load(io.BytesIO(content)) if is_array else orjson.loads(content)
        bundle = msgspec.convert(
            migrate(parts[""], manifest.format), Bundle, dec_hook=lambda _, file: parts[file], str_keys=True
        )
    except (OSError, ValueError, LookupError, TypeError, msgspec.ValidationError) as error:
        raise BundleError(f"bundle {folder} is damaged: {name}: {error}") from None
    return msgspec.structs.replace(bundle, digest=manifest.digest)


def _files(bundle: Bundle) -> dict[str, bytes]:
    files: dict[str, bytes] = {}

    def add(pattern: str, content: bytes) -> str:
        name = pattern.format(hashlib.sha256(content).hexdigest()[:16])
        files[name] = content
        return name

    def store(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        buffer = io.BytesIO()
        np.save(buffer, np.ascontiguousarray(value), allow_pickle=False)
        return add("array-{}.npy", buffer.getvalue())

    plain = msgspec.to_builtins(msgspec.structs.replace(bundle, digest=""), enc_hook=store, str_keys=True)
    add("models-{}.json", orjson.dumps(plain))
    return files


def _digest(hashes: dict[str, str]) -> str:
    return hashlib.sha256(orjson.dumps(hashes, option=orjson.OPT_SORT_KEYS)).hexdigest()
