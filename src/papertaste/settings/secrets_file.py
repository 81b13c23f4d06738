"""Reads secrets.env, which gives a scheduled job the variables that it cannot get from the shell."""

import os
import re
from contextlib import suppress
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.disk import read_text
from papertaste.i18n import Language
from papertaste.settings import messages

SMTP_PASSWORD = "PAPERTASTE_SMTP_PASSWORD"
MODEL_KEY = "PAPERTASTE_MODEL_KEY"
TRANSLATION_KEY = "PAPERTASTE_TRANSLATION_KEY"
_TEMPLATE_VARIABLES = (
    SMTP_PASSWORD,
    MODEL_KEY,
    TRANSLATION_KEY,
    "NCBI_API_KEY",
    "ZOTERO_API_KEY",
    "HTTPS_PROXY",
)
_LINE = re.compile(r"(?:export\s+)?([A-Za-z_][A-Za-z0-9_]*)\s*[=＝]\s*(.*)")
_QUOTES = ('""', "''", "“”")


def secrets_path(root: Path) -> Path:
    return root / filenames.PRIVATE / filenames.SECRETS


def environment_of(root: Path) -> dict[str, str]:
    """Return the environment variables, with secrets.env supplying those that are not set."""
    path, from_file = secrets_path(root), {}
    lines = read_text(path, 2**20).split("\n") if path.exists() else []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(line)):
            raise PapertasteError(messages.NOT_A_VARIABLE(path=path, line=number))
        name, value = match.groups()
        from_file[name] = value[1:-1] if value[:1] + value[1:][-1:] in _QUOTES else value
    return {name: value for name, value in [*from_file.items(), *os.environ.items()] if value}


def offer_secrets_file(root: Path, language: Language) -> None:
    """Create a template of secrets.env that only its owner can read, unless the file exists."""
    lines = [
        f"# {messages.SECRETS_HEADING.pick(language)}",
        *(f"{name}=" for name in _TEMPLATE_VARIABLES),
    ]
    with suppress(FileExistsError):
        descriptor = os.open(secrets_path(root), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write("\n".join([*lines, ""]))
