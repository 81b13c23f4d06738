"""The wording of a note, its place in the profile, and which other lines it meets."""

from collections.abc import Sequence
from datetime import date

from papertaste.boolean.tree import Term, all_of, render
from papertaste.i18n import COMMAS, NOTHING, Language, Text
from papertaste.memory import messages
from papertaste.memory.profile.model import Note, Profile, Section, quotable
from papertaste.memory.profile.promotion import Promotion
from papertaste.memory.remarks.themes import Theme, is_label, spoken, themes_in
from papertaste.papers.designs import DESIGNS, whole
from papertaste.papers.identity import digest
from papertaste.papers.text import folded, shortened
from papertaste.taste.model import Cluster

_MOST_CITED = 8
_METHOD = whole(
    r"techniques?|toolkit|skills?|methodology|(?:this|the|their) method|方法|技巧|技术手段"
)


def _key(themes: Sequence[Theme]) -> str:
    return " ".join(dict.fromkeys(word for theme in themes for word in theme.key))


def section_for(found: Promotion) -> Section:
    one = found.latest.feedback
    if one.aspect or not (found.themes or one.sign < 0):
        return "log"
    if one.sign < 0:
        return "dislikes"
    topical = any(theme.kind == "phrase" for theme in found.themes)
    return (
        "methods" if _METHOD.search(folded(one.theme or one.reason)) or not topical else "interests"
    )


def note_for(found: Promotion, day: date, language: Language) -> Note:
    latest, one = found.latest, found.latest.feedback
    whole_theme = one.theme if len(found.support) == 1 else ""
    about: Text | str = whole_theme or COMMAS.join(map(_name, found.themes))
    # A reason is quoted only if it is what named the theme.
    naming = (s for s in found.support if all(theme.key in s.named for theme in found.themes))
    reason = next((s.feedback.reason for s in naming), "") if len(found.support) > 1 else one.reason
    pattern = messages.NOTE_ON_ASPECT[one.sign] if one.aspect else messages.NOTE[one.sign]
    sentence = pattern(
        about=about
        or messages.WORK_LIKE(title=shortened(latest.title.rstrip(".") or one.name, 80)),
        aspect=messages.ASPECTS.get(one.aspect, one.aspect),
        quoted=messages.NOTE_QUOTES(words=shortened(reason, 200)) if reason else NOTHING,
    )
    cited = ", ".join(said.feedback.id for said in found.support[-_MOST_CITED:])
    ground = messages.NOTE_GROUND(
        why=messages.CONDITIONS[found.condition](count=len(found.support)), ids=cited
    )
    text = f"{day}: {quotable(sentence.pick(language))} {ground.pick(language)}"
    if found.steering and section_for(found) in ("interests", "dislikes"):
        text += f" [match: {render(all_of(term for t in found.steering for term in _terms(t, one.sign)))}]"
    key = _key(found.themes) or digest(one.subject)
    return Note.of(one.sign, f"{digest(one.aspect, length=4)}: {key}" if one.aspect else key, text)


def _name(theme: Theme) -> Text | str:
    return DESIGNS[_design(theme)].name if theme.kind == "design" else spoken(theme.words)


def _design(theme: Theme) -> str:
    return theme.key[0].removeprefix("design:")


def _terms(theme: Theme, sign: int) -> list[Term]:
    if theme.kind == "design":
        return [Term(_design(theme), "design")]
    # Separate words give an interest partial credit; a whole phrase keeps a dislike narrow.
    # The "T" of "T cells" and the "6" of "IL-6" mean nothing apart.
    words = theme.words.split()
    if sign > 0 and not any(map(is_label, words)):
        return list(map(Term, words))
    return [Term(spoken(theme.words))]


def cluster_note(cluster: Cluster, day: date, language: Language) -> Note:
    """It steers nothing, since the cluster itself does."""
    sign = 1 if cluster.kind == "interest" else -1
    sentence = messages.NOTE[sign](about=cluster.name, quoted=NOTHING).pick(language)
    ground = messages.NOTE_GROUND(
        why=messages.STABLE_MARKS(count=len(cluster.samples)), ids=cluster.cluster_id
    )
    return Note.of(sign, cluster.cluster_id, f"{day}: {quotable(sentence)} {ground.pick(language)}")


def same_theme(one: Note, other: Note) -> bool:
    return set(one.key.split()) == set(other.key.split())


def covers(old: Note, new: Note) -> bool:
    """Whether `new` would say no more than `old`: it is the same theme, or a corner of it."""
    return old.sign == new.sign and set(old.key.split()) <= set(new.key.split())


def own_line(profile: Profile, note: Note, sign: int) -> str | None:
    """The reader's line that names this very theme, as an interest (1) or as a dislike (-1)."""
    wanted, words = "interests" if sign > 0 else "dislikes", set(note.key.split())
    own = (
        line for section, line, is_note in profile.entries() if section == wanted and not is_note
    )
    return next((line for line in own if words <= set(_key(themes_in(line, 0)).split())), None)
