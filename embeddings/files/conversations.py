"""What was said in captions and e-mail, without the times and names around it.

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
_SPEAKER = re.compile(r"[^\W\d][^:\n]{0,40}: ")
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
    cues, speakers = _without_speakers(cues)
    said, repeats = _without_rolling(cues)
    spoken = " ".join(said)
    left_out = {
        "rolling repeats": repeats,
        "sounds in brackets": _SOUND.findall(spoken),
        "speakers' names": speakers,
    }
    return Extract(_SOUND.sub("", spoken), "captions", "paragraphs", left_out)


def _without_speakers(cues: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """A name before a colon is a speaker's if it is in capitals, or most cues start with one."""
    named = sum(bool(_SPEAKER.match(lines[0])) for lines in cues if lines)
    is_transcript = named > max(1, len(cues) / 2)
    kept, speakers = [], []
    for lines in filter(None, cues):
        found = _SPEAKER.match(lines[0])
        if found and (is_transcript or found[0].isupper()):
            speakers.append(found[0].removesuffix(": "))
            kept.append([lines[0][found.end() :], *lines[1:]])
        else:
            kept.append(lines)
    return kept, speakers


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
        date = f"{sent:%Y-%m-%d %H:%M:%S}" if sent else ""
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
