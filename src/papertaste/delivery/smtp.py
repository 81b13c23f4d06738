"""Handing a mail to an SMTP server."""

import smtplib
import ssl
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, formatdate, make_msgid
from pathlib import Path

import httpx2

from papertaste.delivery import messages
from papertaste.delivery.digest import Digest
from papertaste.errors import PapertasteError
from papertaste.i18n import COMMAS, Text, problems
from papertaste.papers.text import clean, shortened
from papertaste.settings.secrets_file import SMTP_PASSWORD

_PATIENCE_SECONDS = 30
_TLS_PORT, _LOGIN_REQUIRED = 465, 530
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
# Not the computer's name: looking it up is slow, and a Chinese one cannot be sent.
_GREETING = "[127.0.0.1]"


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    security: str  # as the setting smtp_security
    user: str
    password: str = field(repr=False)
    authority: str  # a file of the certificates to trust, in place of the system's

    @property
    def server(self) -> str:
        return f"{self.host}:{self.port}"


def send(account: Account, digest: Digest, sender: str, recipients: Sequence[str]) -> list[str]:
    """Returns the recipients that the server refused. It is an error if it refused them all."""
    if account.password:
        if account.security == "none" and account.host.lower() not in _THIS_COMPUTER:
            raise PapertasteError(messages.PASSWORD_IN_THE_CLEAR)
        if not (account.user + account.password).isascii():
            raise PapertasteError(messages.ODD_LOGIN)
    try:
        with closing(_connect(account)) as connection:
            _secure_and_log_in(connection, account)
            message = _message(digest, sender, recipients)
            refused = connection.send_message(message, sender, list(recipients))
            with suppress(OSError):  # the mail is taken, however the server says goodbye
                connection.quit()
    except (OSError, UnicodeError) as error:
        raise PapertasteError(_explained(error, account)) from None
    return list(refused)


def _connect(account: Account) -> smtplib.SMTP:
    place = account.host, account.port, _GREETING
    if account.security == "tls" or (account.security == "auto" and account.port == _TLS_PORT):
        return smtplib.SMTP_SSL(*place, timeout=_PATIENCE_SECONDS, context=_checking(account))
    return smtplib.SMTP(*place, timeout=_PATIENCE_SECONDS)


def _checking(account: Account) -> ssl.SSLContext:
    """smtplib checks no certificate by itself. This trusts what the HTTP client trusts."""
    if account.authority:
        if not Path(account.authority).is_file():
            raise PapertasteError(problems.FILE_MISSING(path=account.authority))
        return ssl.create_default_context(cafile=account.authority)
    return httpx2.create_ssl_context()


def _secure_and_log_in(connection: smtplib.SMTP, account: Account) -> None:
    connection.ehlo_or_helo_if_needed()
    if account.security != "none" and not isinstance(connection, smtplib.SMTP_SSL):
        if not connection.has_extn("starttls"):
            raise PapertasteError(messages.NO_STARTTLS(server=account.server))
        connection.starttls(context=_checking(account))
        connection.ehlo()
    if account.password:
        if not connection.has_extn("auth"):
            raise PapertasteError(messages.NO_LOGIN(server=account.server, variable=SMTP_PASSWORD))
        connection.login(account.user, account.password)


def _message(digest: Digest, sender: str, recipients: Sequence[str]) -> EmailMessage:
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    message["Subject"] = digest.subject
    message["From"] = formataddr(("papertaste", sender))
    message["To"] = ", ".join(recipients)
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(digest.text)
    message.add_alternative(digest.html, subtype="html")
    return message


def _explained(error: Exception, account: Account) -> Text:
    """A server's answer to a login is never quoted, since it may repeat the password."""
    where = {"server": account.server, "variable": SMTP_PASSWORD}
    if isinstance(error, ssl.SSLCertVerificationError):
        return messages.BAD_CERTIFICATE(cause=getattr(error, "verify_message", error), **where)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return messages.LOGIN_REFUSED(code=error.smtp_code, **where)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return messages.RECIPIENTS_REFUSED(recipients=COMMAS.join(error.recipients))
    if isinstance(error, smtplib.SMTPSenderRefused | smtplib.SMTPDataError):
        said = error.smtp_error
        words = said.decode(errors="replace") if isinstance(said, bytes) else said
        if account.password:
            words = words.replace(account.password, "…")
        elif error.smtp_code == _LOGIN_REQUIRED or "auth" in words.lower():
            return messages.NO_PASSWORD(**where)
        return messages.MAIL_REFUSED(
            words=shortened(clean(words), 200), code=error.smtp_code, **where
        )
    return messages.SERVER_UNREACHABLE(cause=type(error).__name__, **where)
