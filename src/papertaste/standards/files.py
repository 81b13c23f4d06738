"""Read and write the standards: the Markdown file of rules, and the Word file built from it."""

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
from papertaste.standards.merging import diff_lines
from papertaste.standards.word_reader import WordEdits, open_word, read_edits, read_stamp
from papertaste.standards.word_writer import WordContent, word_bytes
from papertaste.store.learning import WordMemo
from papertaste.taste.model import Evaluation

_MAX_MARKDOWN_BYTES, _MAX_MARKDOWN_LINES = 2**20, 5000
_STAMP = "papertaste standards "


def stamp(markdown: str) -> str:
    """Return the identifier of a Markdown version, which is stored in the Word file."""
    return _STAMP + digest(markdown)


@dataclass
class StandardsFiles:
    """The standards as read from disk. `snapshot` is the Markdown at the last sync."""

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
        """Return the evaluation typed in the Word file, if there is one."""
        if not self.edits or not self.edits.evaluation:
            return []
        # The same text counts as a new evaluation only after the file has been rewritten.
        memo, name = context.store.learning.word_file(), context.layout.name_of(self.word_path)
        occasion = f"{name} {memo.fingerprint[:12] if memo else ''}".strip()
        return [Evaluation(self.edits.evaluation, occasion, source_file=name)]


def _read_markdown(path: Path) -> str | None:
    if not path.exists():
        return None
    text = disk.read_text(path, _MAX_MARKDOWN_BYTES)
    if text.count("\n") > _MAX_MARKDOWN_LINES:
        raise PapertasteError(messages.TOO_MANY_LINES(path=path, limit=_MAX_MARKDOWN_LINES))
    return text


def read_standards(context: Context) -> StandardsFiles:
    """Read both files. A missing Markdown file is replaced by the snapshot or the template."""
    folder = context.layout.standards_folder
    markdown = _read_markdown(folder / filenames.STANDARDS)
    snapshot = _read_markdown(folder / filenames.STANDARDS_SNAPSHOT)
    if markdown is None and snapshot is not None:
        context.warnings.append(messages.MARKDOWN_RESTORED(path=folder / filenames.STANDARDS))
        markdown = snapshot
    files = StandardsFiles(
        folder, template(context.settings.language) if markdown is None else markdown, snapshot
    )
    if not files.word_path.exists():
        return files
    files.word_fingerprint = disk.fingerprint(files.word_path)
    try:
        document = open_word(files.word_path)
    except PapertasteError as error:
        context.warnings.append(error.message)
        files.word_damaged = True
        return files
    # Find the Word file's base version, so that rules added since then do not look deleted.
    versions = (text for text in (snapshot, files.markdown) if text is not None)
    files.base = next((text for text in versions if stamp(text) == read_stamp(document)), None)
    if files.base is None and snapshot is None and not entries(files.markdown):
        files.base = ""  # the reader has only a Word file
    memo = context.store.learning.word_file()
    generated_lines = set(memo.lines) if memo and read_stamp(document).startswith(_STAMP) else None
    known_markdown = f"{snapshot or ''}\n{files.markdown}"
    files.edits = read_edits(
        document, known_markdown, generated_lines, trusted=files.base is not None
    )
    return files


def save_markdown(files: StandardsFiles, markdown: str) -> None:
    """Write the Markdown if it changed. Raise an error if the reader saved it in the meantime."""
    path = files.markdown_path
    if not path.exists() or markdown != files.markdown:
        if (_read_markdown(path) or files.markdown) != files.markdown:
            raise PapertasteError(problems.CHANGED_MEANWHILE(path=path))
        uses_crlf = path.exists() and b"\r\n" in disk.read_bytes(path)
        disk.write_text(path, markdown.replace("\n", "\r\n") if uses_crlf else markdown)


def save_word(
    context: Context,
    files: StandardsFiles,
    markdown: str,
    content: WordContent,
    responses: Sequence[Text],
) -> None:
    """Write the Word file, its backup and the snapshot, unless there is nothing new to show."""
    learning, path = context.store.learning, files.word_path
    content_digest = digest(plain(content, content.language))
    memo = learning.word_file()
    snapshot = files.folder / filenames.STANDARDS_SNAPSHOT
    if files.word_damaged:
        return
    if memo and (memo.fingerprint, memo.content) == (files.word_fingerprint, content_digest):
        if files.snapshot != markdown:  # the last sync stopped between the two files
            disk.write_text(snapshot, markdown)
        return
    before = markdown if files.snapshot is None else files.snapshot
    data, lines = word_bytes(content, list(diff_lines(before, markdown)), responses, files.edits)
    try:
        if disk.is_open_elsewhere(path) or disk.fingerprint(path) != files.word_fingerprint:
            raise disk.FileInUseError(problems.FILE_IN_USE(path=path))
        if path.exists():
            _back_up(context, path)
        with saving(context, path, data):
            fingerprint = disk.fingerprint_of(data)
            learning.save_word_file(
                WordMemo(fingerprint, content_digest, tuple(lines), content.keywords)
            )
    except disk.FileInUseError:
        context.warnings.append(word_messages.IS_OPEN(path=path))
        return
    disk.write_text(snapshot, markdown)
    if files.edits and files.edits.moved:
        context.warnings.append(word_messages.MOVED(path=path, count=files.edits.moved))


def _back_up(context: Context, path: Path) -> None:
    backup, content = path.with_name(filenames.STANDARDS_BACKUP), disk.read_bytes(path)
    disk.write_bytes(backup, content)
    if context.settings.timestamped_backups:
        dated = backup.with_suffix(f".{re.sub('[-:]', '', context.now[:19])}.docx")
        disk.write_bytes(disk.free_sibling(dated) if dated.exists() else dated, content)


def current_rules(context: Context) -> list[Rule]:
    """Return the rules in the Markdown file, including edits that are not yet synced."""
    return read_rules(read_standards(context).markdown, context.settings.translations)
