"""The standards on disk: the Markdown that holds the rules, and the Word file that shows them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from papertaste.context import Context
from papertaste.context.saving import saving
from papertaste.errors import PapertasteError
from papertaste.files import disk, filenames
from papertaste.i18n import Text, plain, problems
from papertaste.papers.identity import digest
from papertaste.rules import messages
from papertaste.rules.markdown import entries, template
from papertaste.rules.model import Rule, read_rules
from papertaste.standards import word_messages
from papertaste.standards.merging import revisions
from papertaste.standards.word_reader import WordEdits, open_word, read_edits, stamp_of
from papertaste.standards.word_writer import WordContent, word_bytes
from papertaste.store.evidence import WordMemo
from papertaste.taste.model import Evaluation

_MAX_MARKDOWN_BYTES, _MAX_MARKDOWN_LINES = 2**20, 5000
_STAMP = "papertaste standards "


def stamp(markdown: str) -> str:
    return _STAMP + digest(markdown)


@dataclass
class StandardsFiles:
    folder: Path
    markdown: str
    snapshot: str | None
    base: str | None = None  # the Markdown that the Word file was built from, where that is known
    edits: WordEdits | None = None
    word_fingerprint: str = ""
    word_damaged: bool = False

    @property
    def markdown_path(self) -> Path:
        return self.folder / filenames.STANDARDS

    @property
    def word_path(self) -> Path:
        return self.folder / filenames.STANDARDS_WORD

    def evaluations(self, context: Context) -> list[Evaluation]:
        if not self.edits or not self.edits.evaluation:
            return []
        # The same words count again only once the file has been cleared and written anew.
        memo, name = context.store.memory.word_file(), context.layout.name_of(self.word_path)
        occasion = f"{name} {memo.fingerprint[:12] if memo else ''}".strip()
        return [Evaluation(self.edits.evaluation, occasion, source_file=name)]


def _text(path: Path) -> str | None:
    if not path.exists():
        return None
    text = disk.read_text(path, _MAX_MARKDOWN_BYTES)
    if text.count("\n") > _MAX_MARKDOWN_LINES:
        raise PapertasteError(messages.TOO_MANY_LINES(path=path, limit=_MAX_MARKDOWN_LINES))
    return text


def read_standards(context: Context) -> StandardsFiles:
    folder = context.layout.standards_folder
    markdown = _text(folder / filenames.STANDARDS)
    snapshot = _text(folder / filenames.STANDARDS_SNAPSHOT)
    if markdown is None and snapshot is not None:
        context.warnings.append(messages.MARKDOWN_RESTORED(path=folder / filenames.STANDARDS))
        markdown = snapshot
    found = StandardsFiles(
        folder, template(context.settings.language) if markdown is None else markdown, snapshot
    )
    if not found.word_path.exists():
        return found
    found.word_fingerprint = disk.fingerprint(found.word_path)
    try:
        document = open_word(found.word_path)
    except PapertasteError as error:
        context.warnings.append(error.message)
        found.word_damaged = True
        return found
    # In an old copy, a rule that is missing may just be newer than the copy: not deleted.
    versions = (text for text in (snapshot, found.markdown) if text is not None)
    found.base = next((text for text in versions if stamp(text) == stamp_of(document)), None)
    if found.base is None and snapshot is None and not entries(found.markdown):
        found.base = ""  # the Word file is all that the reader brought
    memo = context.store.memory.word_file()
    ours = set(memo.lines) if memo and stamp_of(document).startswith(_STAMP) else None
    known = f"{snapshot or ''}\n{found.markdown}"
    found.edits = read_edits(document, known, ours, trusted=found.base is not None)
    return found


def save_markdown(found: StandardsFiles, markdown: str) -> None:
    path = found.markdown_path
    if not path.exists() or markdown != found.markdown:
        if (_text(path) or found.markdown) != found.markdown:
            raise PapertasteError(problems.CHANGED_MEANWHILE(path=path))
        windows = path.exists() and b"\r\n" in disk.read_bytes(path)
        disk.write_text(path, markdown.replace("\n", "\r\n") if windows else markdown)


def save_word(
    context: Context,
    found: StandardsFiles,
    markdown: str,
    content: WordContent,
    responses: Sequence[Text],
) -> None:
    """Write the Word file, its backup and the snapshot, unless there is nothing new to show."""
    memory, path = context.store.memory, found.word_path
    shown = digest(plain(content, content.language))
    memo = memory.word_file()
    snapshot = found.folder / filenames.STANDARDS_SNAPSHOT
    if found.word_damaged:
        return
    if memo and (memo.fingerprint, memo.content) == (found.word_fingerprint, shown):
        if found.snapshot != markdown:  # the last sync stopped between the two files
            disk.write_text(snapshot, markdown)
        return
    before = markdown if found.snapshot is None else found.snapshot
    data, lines = word_bytes(content, list(revisions(before, markdown)), responses, found.edits)
    try:
        if disk.is_open_elsewhere(path) or disk.fingerprint(path) != found.word_fingerprint:
            raise disk.FileInUseError(problems.FILE_IN_USE(path=path))
        if path.exists():
            _back_up(context, path)
        with saving(context, path, data):
            written = disk.fingerprint_of(data)
            memory.save_word_file(WordMemo(written, shown, tuple(lines), content.keywords))
    except disk.FileInUseError:
        context.warnings.append(word_messages.IS_OPEN(path=path))
        return
    disk.write_text(snapshot, markdown)
    if found.edits and found.edits.moved:
        context.warnings.append(word_messages.MOVED(path=path, count=found.edits.moved))


def _back_up(context: Context, path: Path) -> None:
    backup, content = path.with_name(filenames.STANDARDS_BACKUP), disk.read_bytes(path)
    disk.write_bytes(backup, content)
    if context.settings.timestamped_backups:
        dated = backup.with_suffix(f".{re.sub('[-:]', '', context.now[:19])}.docx")
        disk.write_bytes(disk.free_sibling(dated) if dated.exists() else dated, content)


def current_rules(context: Context) -> list[Rule]:
    """The rules as the files now have them, including edits that are not yet synced."""
    return read_rules(read_standards(context).markdown)
