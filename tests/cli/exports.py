"""Reading each exported format back, with programs that are not Fagan's."""

import json
import subprocess
from pathlib import Path

import jsonschema
import openpyxl

from page import Page
from steps import Steps, read_csv

SCHEMA = Path(__file__).parents[2] / "docs/report.schema.json"


def closed(schema):
    """The schema, refusing any field that it does not list."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        if "required" in schema:
            schema.setdefault("additionalProperties", False)
    return schema


def check_shape(report):
    jsonschema.validate(report, closed(json.loads(SCHEMA.read_text())))
    return report


def output_of(*words):
    result = subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True)
    assert not result.stderr, result.stderr
    return result.stdout


def pdf_pages(path, *options):
    return output_of("pdftotext", *options, path, "-").split("\f")[:-1]


def markdown_page(path):
    extensions = [word for name in ("table", "strikethrough", "autolink", "tasklist", "footnotes") for word in ("-e", name)]
    return Page(output_of("cmark-gfm", "--unsafe", *extensions, path))


def sheets(path):
    """{name: rows}, each row {column: value}."""
    return {sheet.title: [dict(zip(next(sheet.values), row)) for row in list(sheet.values)[1:]]
            for sheet in openpyxl.load_workbook(path)}


def csv_rows(path):
    return read_csv(path.read_bytes().decode())


class Exports(Steps):
    def export(self, ending, *options, command=None, **how):
        path = self.home / f"out.{ending}"
        self.fagan(*(command or ("report", self.key)), "-o", str(path), *options, **how)
        return path
