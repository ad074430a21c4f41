"""Time and memory of `sayagain convert` for each format, at the usual size and at ten times that.

Usage: python ops/bench/formats.py [VARIANT]...

Each figure is the CPU time of a real process, less that of its start-up, at the best of three runs.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from recognisers import VARIANTS, Speech, as_text, format_of, variants

SENTENCE = "please move two hundred dollars from my savings account to checking today"
USUAL_BYTES = 2_000_000
# The child reads its own peak, as the one that `wait4` reports starts from the size of its parent.
MEASURED = """
import re, sys, time
from sayagain.commands.convert import convert
started = time.process_time()
convert(sys.argv[1:], standalone_mode=False) and sys.exit("some input was refused")
seconds = time.process_time() - started
print(seconds, re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
"""


def measure(format_id: str, text: str) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        command = [sys.executable, "-c", MEASURED, "--format", format_id, file.name]
        runs = [
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True) for _ in range(3)
        ]
    return min((float(run.stderr.split()[-2]), int(run.stderr.split()[-1]) / 1000) for run in runs)


def speech(rivals: int, sentences: int = 1) -> Speech:
    texts = [" ".join([SENTENCE] * sentences).replace("today", f"day{rank}") for rank in range(rivals)]
    return Speech(tuple(texts), (0.9312457,), 0.8765432)


def google_without_words(said: Speech) -> dict:
    return {"results": [{"alternatives": [{"transcript": said.text, "confidence": said.confidence}]}]}


def vosk_without_words(said: Speech) -> dict:
    return {"text": said.text}


def many_messages(write) -> None:
    lattice = write in variants("graph")
    said = speech(25 if lattice else 1)
    message = as_text(write(said))
    count = USUAL_BYTES // len(message)
    # CTM and Kaldi name their recordings, so number them.
    files = (
        "".join(message.replace("call ", f"{n:x} ").replace("call\n", f"{n:x}\n") for n in range(size))
        for size in (count, 10 * count)
    )
    (seconds, memory), (more_seconds, more_memory) = (measure(format_of(write), text) for text in files)
    rate = f"{10 * count * len(message) / more_seconds / 1e6:.0f} MB/s"
    if lattice:
        rate = f"{10 * count * sum(len(text.split()) for text in said.texts) / more_seconds:,.0f} arcs/s"
    name = f"{write.__name__}, {len(message):,} bytes"
    print(f"| {name} | {rate} | {more_seconds / seconds:.1f}x | {memory:.0f} MB | {more_memory:.0f} MB |")


def one_message(write) -> None:
    lattice = write in variants("graph")
    sizes = [speech(170 * n) if lattice else speech(1, 800 * n) for n in (1, 10)]
    (seconds, memory), (more_seconds, more_memory) = (measure(format_of(write), as_text(write(s))) for s in sizes)
    size = f"{sum(len(text.split()) for text in sizes[0].texts):,} {'arcs' if lattice else 'words'}"
    print(
        f"| {write.__name__} | {size} | {seconds * 1000:.0f} ms | {more_seconds * 1000:.0f} ms "
        f"| {memory:.0f} MB | {more_memory:.0f} MB |"
    )


def main() -> None:
    writers = [*VARIANTS, google_without_words, vosk_without_words]
    chosen = [write for write in writers if write.__name__ in sys.argv or len(sys.argv) == 1]
    print("| Many messages | Rate | Time for 20 MB over 2 MB | Memory, 2 MB | Memory, 20 MB |\n|---|---|---|---|---|")
    for write in chosen:
        many_messages(write)
    print("\n| One message | Size | Time | At ten times the size | Memory | At ten times |\n|---|---|---|---|---|---|")
    for write in chosen:
        if write.__name__ in ("google", "aws", "deepgram", "assemblyai", "whisper", "ctm", "slf", "kaldi"):
            one_message(write)


if __name__ == "__main__":
    main()
