"""Where the language model and the translator are, from the settings and the environment."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.settings.model import Settings
from papertaste.settings.secrets_file import MODEL_KEY, TRANSLATION_KEY, environment_of
from papertaste.sources.http import address


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible chat service. `options` are extra fields for each request."""

    url: str = field(repr=False)
    model: str
    key: str = field(repr=False)
    options: Mapping[str, object]
    set_by: tuple[str, ...]  # the settings and variables to check if it refuses a request


def has_model(settings: Settings, root: Path) -> bool:
    """Whether the reader has given the address of a language model. A translator does not count."""
    try:
        environment: Mapping[str, str] = environment_of(root)
    except PapertasteError:  # a fault in secrets.env is reported where a key is needed
        environment = os.environ
    return bool(_model_url(settings, environment))


def model_endpoint(settings: Settings, root: Path) -> Endpoint:
    environment = environment_of(root)
    return Endpoint(
        _model_url(settings, environment),
        settings.model_name,
        environment.get(MODEL_KEY, "").strip(),
        json.loads(settings.model_options or "{}"),
        ("model_url", "model_name", "model_options", MODEL_KEY),
    )


def translation_endpoint(settings: Settings, root: Path) -> Endpoint:
    """The translator has its own address. The model's key and options never go to another one."""
    environment, model = environment_of(root), model_endpoint(settings, root)
    url = address(environment, "TRANSLATION", settings.translation_url)
    return Endpoint(
        url,
        settings.translation_model,
        environment.get(TRANSLATION_KEY, "").strip() or (model.key if url == model.url else ""),
        model.options if model.url in ("", url) else {},
        ("translation_url", "translation_model", "model_options", TRANSLATION_KEY),
    )


def _model_url(settings: Settings, environment: Mapping[str, str]) -> str:
    return address(environment, "MODEL", settings.model_url)
