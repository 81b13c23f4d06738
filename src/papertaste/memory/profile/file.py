"""Reads and saves the research profile."""

from contextlib import AbstractContextManager, nullcontext

from papertaste.context import Context
from papertaste.context.saving import saving
from papertaste.errors import PapertasteError
from papertaste.files import disk
from papertaste.i18n import problems
from papertaste.memory.profile.model import Profile
from papertaste.memory.remarks.sync import warn

_MAX_BYTES = 8 * 2**20


def profile_text(context: Context) -> str:
    path = context.layout.interests
    return disk.read_text(path, _MAX_BYTES) if path.exists() else ""


def read_profile(context: Context) -> Profile:
    """Read the profile. If that fails, warn and return an empty one; the file is not changed."""
    try:
        return Profile(profile_text(context), context.settings.language)
    except PapertasteError as error:
        warn(context, error.message)
        return Profile("", context.settings.language)


def saving_profile(context: Context, profile: Profile) -> AbstractContextManager[None]:
    """Return a context manager that saves the profile, if it changed.

    Make the related database changes inside the block, so that both are saved together.
    """
    if not profile.changed:
        return nullcontext()
    path = context.layout.interests
    if profile_text(context) != profile.as_read:
        raise PapertasteError(problems.CHANGED_MEANWHILE(path=path))
    uses_crlf = path.exists() and b"\r\n" in disk.read_bytes(path)
    text = profile.text.replace("\n", "\r\n") if uses_crlf else profile.text
    return saving(context, path, text.encode("utf-8", "replace"))
