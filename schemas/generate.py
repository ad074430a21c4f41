"""Write the schemas in this folder again, from the types."""

from pathlib import Path

from sayagain_streams.web.schemas import NAMES, schema_text

for name in NAMES:
    Path(__file__).with_name(f"{name}.schema.json").write_bytes(schema_text(name))
