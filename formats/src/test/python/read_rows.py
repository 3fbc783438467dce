"""Reads each ORC or Parquet file that standard input names, with pyarrow.

For each it prints the columns' types, one line of JSON for each row, and an empty line.
"""

import base64
import json
import sys

import pyarrow as pa
from pyarrow import orc, parquet


def type_name(kind):
    if pa.types.is_struct(kind):
        return "{" + ", ".join(f"{field.name}: {type_name(field.type)}" for field in kind) + "}"
    if pa.types.is_list(kind):
        return f"[{type_name(kind.value_type)}]"
    return "timestamp" if pa.types.is_timestamp(kind) else str(kind)


def as_json(value):
    """The value with text for each single value, so that no digit is lost."""
    if isinstance(value, dict):
        return {name: as_json(member) for name, member in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return None if value is None else str(value)


def describe(path):
    table = orc.ORCFile(path).read() if path.endswith(".orc") else parquet.ParquetFile(path).read()
    table.validate(full=True)
    rows = [json.dumps(as_json(row)) for row in table.to_pylist()]
    return [type_name(pa.struct(table.schema)), *rows]


print("ready", flush=True)
for line in sys.stdin:
    try:
        answer = describe(line.rstrip("\n"))
    except (pa.ArrowException, OSError, ValueError, OverflowError) as refusal:
        answer = [repr(refusal)]
    print("\n".join(answer), end="\n\n", flush=True)
