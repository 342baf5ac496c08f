"""What was said in captions, chats and e-mail, without the times and names around it.

Each reader gives None for text that is not of its kind.
"""

import email.message
import email.policy
import re

from embeddings.files import web
from embeddings.files.extraction import Extract
from embeddings.files.tables import Table

# A line of times: SRT and WebVTT, then YouTube's SBV.
_CUE = re.compile(
    r"(?m)^ ?(?:[\d:]{4,9}[,.]\d{1,3} ?--> ?\d.*|[\d:]{7,8}\.\d{3},[\d:]{7,8}\.\d{3})$"
)
_ASS_CUE = re.compile(r"(?m)^Dialogue:(?:[^,\n]*,){9}(.*)")
_STYLING = re.compile(r"<[^<>]{1,200}>|\{[^{}]{1,200}\}")
_SOUND = re.compile(r"\[[^\[\]\n]{1,40}\]")

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
_TIME = r"(?:[^\W\d]{2} ?)?\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_STAMP = re.compile(
    rf"\u200e?\[(?:(?P<date>{_DATE})\.?,?\s)?{_TIME}\]\s"  # [14.03.24, 21:10:05] or [21:10]
    rf"|\u200e?(?P<day>{_DATE})\.?,?\s(?:à\s)?{_TIME}\s[-–]\s"  # 3/14/24, 9:10 PM -
    rf"|{_TIME}\s(?=<)"  # 21:10 <ann>
)
_SENDER = re.compile(r"<[@+ ]?([^<>\s]{1,40})> ?|([^:\n]{1,60}):(?:\s|$)")
# WhatsApp's stand-ins are in the phone's language. It brackets them, or marks them with U+200E.
_STAND_IN = re.compile(
    r"<[^<>]{1,80}>|\u200e.*|null|(This message was|You) deleted( this message)?\.?"
    r"|(image|video|audio|sticker|GIF|document) omitted|\S{1,80}\.\w{3,4} \([^()]{1,40}\)"
)
_EDITED = re.compile(r" \u200e?<[^<>]{5,60}>$")
_MAIL_HEADER = re.compile(r"(?m)^(From|To|Subject|Date|Message-I[Dd]|Received|MIME-Version): ")


def from_captions(text: str) -> Extract | None:
    """SRT, WebVTT, SBV or ASS as running text."""
    if text.lstrip().startswith("[Script Info]"):
        bodies = [re.sub(r"\\[Nnh]", "\n", body) for body in _ASS_CUE.findall(text)]
    elif _CUE.search(text[:3000]):
        # After a cue's words come a blank line and the next cue's number.
        bodies = [cue.split("\n\n")[0] for cue in _CUE.split(text)[1:]]
        bodies = [re.sub(r"\n[ \t]+\n\d+\n\Z", "", body) for body in bodies]
    else:
        return None
    cues = []
    for body in bodies:
        lines = (" ".join(line.split()) for line in _STYLING.sub("", body).split("\n"))
        cues.append(list(filter(None, lines)))
    said, repeats = _without_rolling(cues)
    spoken = " ".join(said)
    left_out = {"rolling repeats": repeats, "sounds in brackets": _SOUND.findall(spoken)}
    return Extract(_SOUND.sub("", spoken), "captions", "paragraphs", left_out)


def _without_rolling(cues: list[list[str]]) -> tuple[list[str], list[str]]:
    """What each cue adds, and what it repeats from the one before.

    People repeat themselves too, so nothing is taken out unless the captions do it all the time.
    """
    whole = [" ".join(lines) for lines in cues if lines]
    said, repeats = [], []
    before: list[str] = []
    for lines in filter(None, cues):
        cue = " ".join(lines)
        endings = (" ".join(before[at:]) for at in range(len(before)))
        repeated = next((each for each in endings if f"{cue} ".startswith(f"{each} ")), "")
        said.append(cue[len(repeated) :].strip())
        if repeated:
            repeats.append(repeated)
        before = lines[-5:]
    if len(repeats) < max(2, 0.3 * len(whole)):
        return whole, []
    return list(filter(None, said)), repeats


def from_chat(text: str) -> Extract | None:
    """WhatsApp's export, or a log of the same shape, with a row for each message."""
    start = [line for line in text[:20_000].split("\n") if line.strip()]
    stamps = [stamp for line in start if (stamp := _STAMP.match(line))]
    spoken = [stamp for stamp in stamps if _SENDER.match(stamp.string, stamp.end())]
    opens_with_one = any(map(_STAMP.match, start[:3]))
    if not opens_with_one or 2 * len(spoken) < len(stamps) or 20 * len(stamps) < len(start):
        return None

    entries: list[tuple[str, list[str]]] = [("", [])]  # a date, and the lines that follow it
    for line in text.split("\n"):
        if stamp := _STAMP.match(line):
            entries.append((stamp["date"] or stamp["day"] or "", [line[stamp.end() :]]))
        elif line.strip():
            entries[-1][1].append(line)
    rows, stand_ins, notices = [], [], entries[0][1]
    for date, lines in entries[1:]:
        sender = _SENDER.match(lines[0])
        if sender is None:
            notices.append(" ".join(lines))
            continue
        first = lines[0][sender.end() :].strip()
        if _STAND_IN.fullmatch(first):
            stand_ins.append(first)
            first = ""
        if message := _EDITED.sub("", "\n".join([first, *lines[1:]]).strip()):
            rows.append(
                [(sender[1] or sender[2]).strip("~\u202a\u202c\u202f\u00a0 "), date, message]
            )
    left_out = {"stand-ins for media and deleted messages": stand_ins, "notices": notices}
    table = Table(["sender", "date", "text"], rows)
    return Extract(table, "chat", "paragraphs", left_out, text_column="text")


def from_mail(text: str) -> Extract | None:
    """One e-mail, or an mbox of them, less attachments and what they quote of each other."""
    headers = set(_MAIL_HEADER.findall(text[:20_000].split("\n\n")[0]))
    if len(headers) < 3 or "From" not in headers or not re.match(r"From |[\w-]+: ", text):
        return None
    rows, quoted, attachments = [], [], []
    letters = re.split(r"(?m)^From \S+ .*\n(?=[\w-]+:)", text)
    for letter in filter(str.strip, letters):
        message = email.message_from_string(letter, policy=email.policy.default)
        attachments += [part.get_filename() or "unnamed" for part in message.iter_attachments()]
        lines = _body_of(message).split("\n")
        quoted += [line for line in lines if line.startswith(">")]
        own = "\n".join(line for line in lines if not line.startswith(">"))
        sent = getattr(message["date"], "datetime", None)
        date = sent.date().isoformat() if sent else ""
        rows.append([str(message["from"] or ""), date, str(message["subject"] or ""), own])
    table = Table(["sender", "date", "subject", "text"], rows)
    left_out = {"quoted lines": quoted, "attachments": attachments}
    return Extract(table, "e-mail", left_out=left_out, text_column="text")


def _body_of(message: email.message.EmailMessage) -> str:
    part = message.get_body(("plain", "html"))
    if part is None:
        return ""
    is_encoded = str(part["content-transfer-encoding"]).lower() in ("base64", "quoted-printable")
    body = str(part.get_content() if is_encoded else part.get_payload()).replace("\r", "")
    return str(web.from_html(body).content) if part.get_content_subtype() == "html" else body
