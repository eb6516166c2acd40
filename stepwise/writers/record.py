"""JSON."""

import json
from collections.abc import Mapping


def write(record: Mapping[str, object]) -> str:
    """One line for each step and each result: easy to read, and quick for large arrays."""

    def encode(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    def section(value: object) -> str:
        if isinstance(value, Mapping) and value:
            entries = (f"    {encode(key)}: {encode(entry)}" for key, entry in value.items())
            return "{\n" + ",\n".join(entries) + "\n  }"
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {encode(entry)}" for entry in value) + "\n  ]"
        return encode(value)

    sections = (f"  {encode(key)}: {section(value)}" for key, value in record.items())
    return "{\n" + ",\n".join(sections) + "\n}\n"
