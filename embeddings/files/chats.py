"""A chat's export as a table of messages, without the times and notices around them."""

import re
from dataclasses import dataclass

from embeddings.files.extraction import Extract
from embeddings.files.tables import Table

_DAY = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
_WORD = r"[^\s\d\[\]:<>–-]{1,12}+"  # beside a time, in any language: PM, klo, nachm., 오후
_CLOCK = r"\d{1,2}(?:[:.]| h )\d\d(?:[:.]\d\d)?"
_TIME = rf"(?:{_WORD}[^\S\t]?){{0,2}}{_CLOCK}(?:[^\S\t]?{_WORD}){{0,3}}"
_WHEN = rf"(?:(?P<date>{_DAY})[.,،]{{0,2}}\s)?(?P<time>{_TIME})"
_DATED = rf"(?={_DAY}){_WHEN}"
_NAME = r"(?P<sender>[^:\t]{1,60}?)"
_SAYS = rf"(?:{_NAME} ?:(?:\s|$))?"  # a notice has no sender

# What starts a message. These are sure signs, even if nobody speaks twice.
_STAMPS = [
    re.compile(rf"\u200e?{_DATED}\s[-–]\s{_SAYS}"),  # 3/14/24, 9:10 PM - Ann:
    re.compile(rf"(?:\[{_WHEN}\]|{_CLOCK})\s(?:<[@+ ]?(?P<sender>[^<>\s]{{1,40}})> ?|(?=[*-]))"),
    re.compile(rf"\u200e?\[{_WHEN}\]\s{_SAYS}"),  # [14.03.24, 21:10:05] Ann:
]
# These could be a diary's headings or a log, unless the same names come again.
_LOOSE_STAMPS = [
    re.compile(rf"\[{_DATED}\] {_NAME}$"),  # Discord's export
    re.compile(rf"{_NAME}(?: —|,) \[?{_WHEN}\]?:?$"),  # copied from Discord or Telegram
    re.compile(rf"{_NAME}  {{1,9}}\[?{_CLOCK}(?:\s[AP]M)?\]?$"),  # from Slack, or a transcript
    re.compile(rf"\[{_NAME}\] \[{_TIME}\] "),  # KakaoTalk
    re.compile(  # Zoom
        rf"(?:(?P<date>{_DAY}) )?(?P<time>\d\d:\d\d:\d\d)\s{{1,3}}(?:From {{1,2}})?{_NAME}"
        r"(?: {1,2}[Tt]o [^:]{1,80})? ?:(?:\s|$)"
    ),
]
# LINE's messages look like any table's rows, but for the line above them that gives the day.
_TABBED_STAMP = re.compile(rf"(?P<time>{_TIME})\t(?:{_NAME}\t)?")
_NEW_DAY = re.compile(rf"(?:{_WORD} )?({_DAY})(?: ?{_WORD})?")
# What stands beside a time, without its stops and spaces.
_MORNING = ("am", "vorm", "morgens", "ص", "오전", "上午", "凌晨", "午前", "पूर्वाह्न", "öö")
_AFTERNOON = ("pm", "nachm", "abends", "م", "오후", "下午", "晚上", "午後", "अपराह्न", "ös")
_ALL_DAY = ("", "klo", "kl", "à", "às", "uhr", "гч")
_OPENING = 8  # lines, within which the first message must come

# Stand-ins are in the phone's language. Most are bracketed, or marked with U+200E.
_STAND_IN = re.compile(
    r"<[^<>]{1,80}>|\[[^\[\]]{1,20}\]|\{\w{1,20}\}|\u200e.*|null"
    r"|(image|video|audio|sticker|GIF|document) omitted|\S{1,80}\.\w{3,4} \([^()]{1,40}\)"
)
_DELETIONS = """
this message was deleted, you deleted this message, diese nachricht wurde gelöscht,
du hast diese nachricht gelöscht, se eliminó este mensaje, este mensaje fue eliminado,
eliminaste este mensaje, mensagem apagada, esta mensagem foi apagada, essa mensagem foi apagada,
você apagou esta mensagem, você apagou essa mensagem, ce message a été supprimé,
vous avez supprimé ce message, questo messaggio è stato eliminato, hai eliminato questo messaggio,
dit bericht is verwijderd, je hebt dit bericht verwijderd, u hebt dit bericht verwijderd,
bu mesaj silindi, bu mesajı sildiniz, pesan ini telah dihapus, pesan ini dihapus,
anda menghapus pesan ini, данное сообщение удалено, вы удалили данное сообщение,
ta wiadomość została usunięta, tämä viesti poistettiin, poistit tämän viestin,
det här meddelandet har raderats, تم حذف هذه الرسالة, 此消息已删除, このメッセージは削除されました,
삭제된 메시지입니다
"""
_DELETED = frozenset(each.strip() for each in _DELETIONS.split(","))
_EDITED = re.compile(r" \u200e?<[^<>]{5,60}>$")


@dataclass(frozen=True)
class _Entry:
    sender: str | None  # None for a notice
    date: str
    lines: list[str]


def from_chat(text: str) -> Extract | None:
    """A row for each message, or None if the text is no chat."""
    stamp = _stamp_of(_lines(text[:20_000]))
    if stamp is None:
        return None
    rows, notices = [], []
    stand_ins: list[str] = []
    for entry in _entries(_lines(text), stamp):
        if entry.sender is None:
            notices.append(" ".join(entry.lines))
            continue
        stand_ins += filter(_is_stand_in, entry.lines)
        said = "\n".join(line for line in entry.lines if not _is_stand_in(line))
        if message := _EDITED.sub("", said.strip()):
            sender = entry.sender.strip("~\u202a\u202c\u202f\u00a0 ")
            rows.append([sender, _in_ascii(entry.date), message])
    left_out = {"stand-ins for media and deleted messages": stand_ins, "notices": notices}
    table = Table(["sender", "date", "text"], rows)
    return Extract(table, "chat", "paragraphs", left_out, text_column="text")


def _lines(text: str) -> list[str]:
    """Those that hold something, without the marks that Arabic and Hebrew put inside a date."""
    return [line.rstrip() for line in text.replace("\u200f", "").split("\n") if line.strip()]


def _stamp_of(lines: list[str]) -> re.Pattern[str] | None:
    """What starts each message of these lines, if they are a chat."""
    opening = lines[:_OPENING]
    stamps = [*_STAMPS, *_LOOSE_STAMPS]
    if any(map(_NEW_DAY.fullmatch, opening)):
        stamps.append(_TABBED_STAMP)
    for stamp in stamps:
        if not any(map(stamp.match, opening)):
            continue
        count = sum(bool(stamp.match(line)) for line in lines)
        senders = [each.sender for each in _entries(lines, stamp) if each.sender and each.lines]
        is_sure = stamp in _STAMPS and any(map(stamp.match, opening[:3]))
        take_turns = len(set(senders)) <= 0.7 * len(senders)
        if 2 * len(senders) >= count and 20 * count >= len(lines) and (is_sure or take_turns):
            return stamp
    return None


def _entries(lines: list[str], stamp: re.Pattern[str]) -> list[_Entry]:
    entries: list[_Entry] = []
    day = ""
    for line in lines:
        if found := stamp.match(line):
            rest = line[found.end() :].strip()
            date = found.groupdict().get("date") or day
            if date:
                date += _time_of_day(found["time"])
            entries.append(_Entry(found["sender"], date, [rest] if rest else []))
        elif stamp is _TABBED_STAMP and (new_day := _NEW_DAY.fullmatch(line)):
            day = new_day[1]
        elif entries:
            entries[-1].lines.append(line.strip())
        else:
            entries.append(_Entry(None, "", [line]))
    return entries


def _time_of_day(written: str) -> str:
    """As " 21:10:00", or nothing if an unknown word beside it could mean either half of the day."""
    hours, minutes, seconds = [*map(int, re.findall(r"\d+", written)), 0][:3]
    beside = re.sub(rf"{_CLOCK}|[\s.,]", "", written).lower()
    if beside in _MORNING:
        hours %= 12
    elif beside in _AFTERNOON:
        hours = hours % 12 + 12
    elif beside not in _ALL_DAY and hours <= 12:
        return ""
    return f" {hours:02}:{minutes:02}:{seconds:02}"


def _is_stand_in(line: str) -> bool:
    return bool(_STAND_IN.fullmatch(line)) or line.lower().rstrip(".。") in _DELETED


def _in_ascii(date: str) -> str:
    return date if date.isascii() else "".join(str(int(c)) if c.isdecimal() else c for c in date)
