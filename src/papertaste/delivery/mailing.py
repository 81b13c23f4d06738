"""Saving a cycle's digest, and mailing it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from papertaste.context import Context
from papertaste.delivery import messages
from papertaste.delivery.digest import Digest, digest_of
from papertaste.delivery.results import Mailed
from papertaste.delivery.store import DeliveryStore
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.disk import write_text
from papertaste.i18n import COMMAS
from papertaste.settings.secrets_file import SMTP_PASSWORD, environment_of
from papertaste.sources.results import SourceResult

if TYPE_CHECKING:
    from papertaste.reports.workbook import Report


def save_digest(
    context: Context,
    report: "Report",
    sources: Sequence[SourceResult],
    workbook: Path,
) -> Path | None:
    """The report is saved by now, so a digest that cannot be written is only a warning."""
    language = context.settings.language
    health = [(source.health, source.summary) for source in sources]
    digest = digest_of(report, health, workbook, context.today, language)
    DeliveryStore(context.store).save_digest(digest)
    try:
        write_text(path := workbook.with_name(filenames.DIGEST.pick(language)), digest.html)
    except PapertasteError as error:
        context.warnings.append(error.message)
        return None
    return path


def mail_news(context: Context) -> Mailed | None:
    """Mail the day's first digest, and a later one only if it tells of something more."""
    memory = DeliveryStore(context.store)
    digest, told = memory.digest(), memory.mailed(context.today)
    if not digest or (told is not None and told.issuperset(digest.items)):
        return None
    return _mail(context, digest)


def mail_latest(context: Context) -> Mailed:
    if not (digest := DeliveryStore(context.store).digest()):
        raise PapertasteError(messages.NO_DIGEST)
    return _mail(context, digest)


def _mail(context: Context, digest: Digest) -> Mailed:
    from papertaste.delivery.smtp import Account, send

    settings, root = context.settings, context.layout.root
    for key in ("mail_to", "smtp_host"):
        if not getattr(settings, key):
            raise PapertasteError(messages.MAIL_NOT_SET(path=root / filenames.SETTINGS, key=key))
    sender, environment = settings.mail_from or settings.mail_to[0], environment_of(root)
    account = Account(
        settings.smtp_host,
        settings.smtp_port,
        settings.smtp_security,
        settings.smtp_user or sender,
        environment.get(SMTP_PASSWORD, ""),
        environment.get("SSL_CERT_FILE", ""),
    )
    refused = send(account, digest, sender, settings.mail_to)
    DeliveryStore(context.store).save_mailed(digest.day, digest.items)
    return Mailed(
        digest.day,
        digest.subject,
        tuple(one for one in settings.mail_to if one not in refused),
        (messages.RECIPIENTS_REFUSED(recipients=COMMAS.join(refused)),) if refused else (),
    )
