"""papertaste.toml"""

import difflib
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

import msgspec
from msgspec import Meta

from papertaste.boolean.keywords import Keywords
from papertaste.boolean.parse import parse, topic_tree
from papertaste.errors import PapertasteError
from papertaste.files.disk import read_text, write_text
from papertaste.i18n import (
    COMMAS,
    NOTHING,
    SENTENCES,
    Language,
    Text,
    problems,
    system_language,
    verbatim,
)
from papertaste.papers.text import clean, folded, shortened
from papertaste.settings import messages
from papertaste.sources.base import Followed
from papertaste.sources.registry import example_entries, source_names
from papertaste.sources.source_list import join_categories, parse_entry

MAX_TOP = 1000
_MAX_BYTES = 2**20
_Words = tuple[Annotated[str, Meta(pattern=r"\w")], ...]
_ADDRESS = r"[A-Za-z0-9.!#$%&'*+/^_~-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    language: Language = "en"
    topics: Annotated[tuple[str, ...], Meta(max_length=500)] = ()
    query: str = ""
    sources: Annotated[tuple[str, ...], Meta(max_length=500)] = ("pubmed",)
    top: Annotated[int, Meta(ge=1, le=MAX_TOP)] = 20
    spot_checks: Annotated[int, Meta(ge=0, le=20)] = 0
    email: str = ""
    pin_query: bool = False
    topics_as_floor: bool = True
    required_keywords: tuple[Annotated[_Words, Meta(min_length=1)], ...] = ()
    optional_keywords: _Words = ()
    excluded_keywords: _Words = ()
    timestamped_backups: bool = False
    zotero_library: str = ""
    zotero_context: bool = False
    zotero_mcp_url: str = "http://127.0.0.1:23120/mcp"
    zotero_timeout: Annotated[float, Meta(gt=0, le=600)] = 15
    desktop_review_root: str = ""
    good_approval_target: Annotated[int, Meta(ge=1, le=1000)] = 10
    recalibrate_every: Annotated[int, Meta(ge=1, le=1000)] = 10
    mail_to: tuple[Annotated[str, Meta(pattern=rf"^{_ADDRESS}$")], ...] = ()
    mail_from: Annotated[str, Meta(pattern=rf"^({_ADDRESS})?$")] = ""
    smtp_host: Annotated[
        str, Meta(pattern=r"^([\w.-]*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*)$")
    ] = ""
    smtp_port: Annotated[int, Meta(ge=1, le=65535)] = 465
    smtp_security: Literal["auto", "tls", "starttls", "none"] = "auto"
    smtp_user: str = ""
    translation_model: str = ""
    translation_url: Annotated[str, Meta(pattern=r"^https?://\S+$")] = "http://127.0.0.1:11434/v1"

    @property
    def followed(self) -> tuple[Followed, ...]:
        return tuple(dict.fromkeys(one for entry in self.sources for one in parse_entry(entry)))

    @property
    def keywords(self) -> Keywords:
        return Keywords(self.required_keywords, self.optional_keywords, self.excluded_keywords)


def setting_help(key: str) -> Text:
    """Return the help text of a setting. The examples for `sources` come from the sources."""
    text = messages.HELP[key]
    return text(examples=example_entries()) if key == "sources" else text


def read_settings(path: Path) -> Settings:
    return _checked(read_text(path, _MAX_BYTES), path)


def language_in(path: Path) -> Language:
    """The language that the file names, even if the rest of it cannot be read."""
    with suppress(PapertasteError):
        text = read_text(path, _MAX_BYTES)
        if found := re.search(r"(?mi)^[^\w\n#]*language\W+(\w+)", text):
            named = _lenient("language", found[1])
            if named in get_args(Language):
                return cast(Language, named)
        return _checked(text, path).language
    return system_language()


def _lenient(key: str, value: object) -> object:
    """Stray spaces do not count, nor a choice's case or width, and one word needs no list."""
    default = getattr(Settings(), key)
    if isinstance(value, str):
        word = folded(value)
        if key == "language":
            return messages.LANGUAGE_NAMES.get(re.split(r"[-_.]", word)[0], word)
        if isinstance(default, bool):
            return messages.SWITCH_WORDS.get(word, word)
        if _choices(key) or isinstance(default, int | float):
            return word
        if isinstance(default, tuple):
            value = [value] if word else []
    if key == "required_keywords" and isinstance(value, list):
        value = [[group] if isinstance(group, str) else group for group in value]
    return _stripped(value)


def _stripped(value: object) -> object:
    if isinstance(value, list):
        return list(map(_stripped, value))
    return value.strip() if isinstance(value, str) else value


def _choices(key: str) -> tuple[str, ...]:
    kind = Settings.__annotations__[key]
    return get_args(kind) if all(isinstance(one, str) for one in get_args(kind)) else ()


def _suggestion(word: object, choices: Sequence[str]) -> Text:
    close = difflib.get_close_matches(folded(str(word)[:100]), choices, 1, 0.5)
    return messages.DID_YOU_MEAN(word=close[0]) if close else NOTHING


def _parsed(text: str, path: Path) -> dict[str, Any]:
    if re.search(r"""(?:\.[ "']*+[\w-]++[ "']*+){30}""", text):  # tomllib takes its square in time
        raise PapertasteError(messages.TOO_DEEP(path=path))
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise PapertasteError(messages.TOO_DEEP(path=path)) from error
    except ValueError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        onwards = lines[number - 1][int(place[2]) - 1 :] if place else ""
        # The line itself is not shown, as a feed's address may hold a key.
        fault = _slip(str(error), onwards) or messages.OTHER_SLIP(
            cause=str(error).partition(" (at ")[0]
        )
        raise PapertasteError(messages.NOT_TOML(path=path, line=number, fault=fault)) from error


def _slip(cause: str, onwards: str) -> Text | None:
    """The usual slips, told from the parser's words and from the text at which it stopped."""
    if "overwrite" in cause:
        return messages.SET_TWICE
    if re.search(r"\\|hex value|Unicode scalar", cause):
        return messages.BACKSLASH
    if onwards[:1].isspace() and not onwards[0].isascii():
        return messages.WIDE_SPACE
    if re.match(r"[“”‘’、【】\uff01-\uff5e]", onwards):
        return messages.WIDE_CHARACTER(character=onwards[0])
    if "Invalid value" not in cause:
        return None
    word = re.split(r"[\s#]", onwards)[0].lower()
    if word in messages.SWITCH_WORDS:
        return messages.SWITCH(word=str(messages.SWITCH_WORDS[word]).lower())
    return messages.UNQUOTED if word[:1].isalnum() else None


def _unknown(key: str, value: object, path: Path) -> Text:
    known, shown = Settings.__struct_fields__, shortened(key, 60)
    if isinstance(value, dict):
        return messages.NO_SECTIONS(path=path, key=shown)
    if re.search(r"(?i)password|api.?key|token|secret", key):
        return messages.NO_SECRETS(path=path, key=shown)
    close = difflib.get_close_matches(folded(shown), known, 1)
    pattern = messages.MISTYPED if close else messages.UNKNOWN
    return pattern(path=path, key=shown, known=", ".join(close or known))


def _converted(given: dict[str, Any], path: Path) -> Settings:
    if unknown := [key for key in given if key not in Settings.__struct_fields__]:
        raise PapertasteError(_unknown(unknown[0], given[unknown[0]], path))
    try:
        values = {key: _lenient(key, value) for key, value in given.items()}
        return msgspec.convert(values, Settings, strict=False)
    except RecursionError as error:
        raise PapertasteError(messages.TOO_DEEP(path=path)) from error
    except msgspec.ValidationError as error:
        cause, _, place = str(error).rpartition(" - at `$.")
        key = re.split(r"\W", place)[0]
        is_switch = isinstance(getattr(Settings(), key), bool)
        choices = ("true", "false") if is_switch else _choices(key)
        if choices:
            fault = messages.ONE_OF(choices=COMMAS.join(choices))
        else:
            fault = verbatim(shortened(re.sub(r"matching regex .*", "of another form", cause), 100))
        spellings = list(messages.LANGUAGE_NAMES) if key == "language" else choices
        advice = SENTENCES.join([_suggestion(values[key], spellings), setting_help(key)])
        raise PapertasteError(
            messages.BAD_VALUE(path=path, key=key, cause=fault, help=advice)
        ) from error


def _checked(text: str, path: Path) -> Settings:
    settings = _converted(_parsed(text, path), path)
    if re.search(r"[\x00-\x1f]", settings.desktop_review_root):  # "D:\new" holds a line break
        fault = messages.BACKSLASH
        raise PapertasteError(
            problems.IN_SETTING(path=path, key="desktop_review_root", fault=fault)
        )
    for topic in settings.topics:
        if topic_tree(topic) is None:
            raise PapertasteError(messages.EMPTY_TOPIC(path=path, topic=topic))
    try:
        if settings.query:
            parse(settings.query)
    except PapertasteError as error:
        raise PapertasteError(
            problems.IN_SETTING(path=path, key="query", fault=error.message)
        ) from error
    for number, entry in enumerate(settings.sources, 1):
        try:
            parse_entry(entry)
        except PapertasteError as error:
            service = folded(entry).partition(":")[0]
            known = source_names()
            hint = NOTHING if service in known else _suggestion(service, known)
            fault = SENTENCES.join([error.message, hint])
            message = messages.IN_SOURCES(path=path, number=number, fault=fault)
            raise PapertasteError(message) from error
    return settings


def update_settings(
    path: Path, language: Language | None, topics: Sequence[str], query: str | None
) -> None:
    """Write the file, or add to the one that is there and keep its comments."""
    import tomlkit

    old = read_settings(path) if path.exists() else Settings(language=language or "en")
    document = tomlkit.parse(read_text(path) if path.exists() else _commented(old))
    wanted: dict[str, Any] = {
        "language": language or old.language,
        "topics": tuple(dict.fromkeys([*old.topics, *map(clean, topics)])),
        "query": old.query if query is None else clean(query),
    }
    changed = {key: value for key, value in wanted.items() if value != getattr(old, key)}
    for key, value in changed.items():
        if isinstance(listed := document.get(key), list):
            listed.extend(value[len(old.topics) :])
        else:
            document[key] = value
    if changed or not path.exists():
        _checked(text := tomlkit.dumps(document), path)
        write_text(path, text)


def change_settings(path: Path, **values: object) -> Settings:
    import tomlkit

    document = tomlkit.parse(read_text(path))
    document.update(values)
    settings = _checked(text := tomlkit.dumps(document), path)
    write_text(path, text)
    return settings


def edit_sources(path: Path, added: Sequence[Followed], removed: Sequence[Followed]) -> None:
    """Change the list in place, so that its layout and every comment stay."""
    import tomlkit
    from tomlkit.items import Array

    if not added and not removed:
        return
    entries, document = read_settings(path).sources, tomlkit.parse(read_text(path))
    if not isinstance(document.get("sources"), Array):
        document["sources"] = list(entries)
    listed = cast(Array, document["sources"])
    for place, entry in reversed(list(enumerate(entries))):
        named = parse_entry(entry)
        if (kept := [one for one in named if one not in removed]) == named:
            continue
        if kept:
            listed[place] = join_categories(kept)
        else:
            del listed[place]
    listed.extend(one.spelling for one in added)
    if len(written := listed.as_string()) > 90 and "\n" not in written:
        listed.multiline(True)
    _checked(text := _with_comments_of(read_text(path), tomlkit.dumps(document)), path)
    write_text(path, text)


def _with_comments_of(old: str, new: str) -> str:
    """A comment beside a removed entry goes with it in tomlkit; here it moves to the end."""
    comments = (
        found[1]
        for line in old.split("\n")
        if (found := re.fullmatch(r"""(?:[^#"']|"[^"]*"|'[^']*')*(#.*)""", line))
    )
    lost = [comment for comment in comments if comment not in new]
    return "\n".join([new.rstrip("\n"), *lost, ""])


def _commented(settings: Settings) -> str:
    import tomlkit

    document = tomlkit.document()
    document.add(tomlkit.comment(messages.HEADING.pick(settings.language)))
    for key, value in msgspec.structs.asdict(settings).items():
        document.add(tomlkit.nl())
        document.add(tomlkit.comment(setting_help(key).pick(settings.language)))
        document.add(key, value)
    return tomlkit.dumps(document)
