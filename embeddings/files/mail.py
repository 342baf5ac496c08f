"""What was written in e-mail, without its headers."""

import email.message
import email.policy
import re

from embeddings.files import web
from embeddings.files.extraction import Extract
from embeddings.files.tables import Table

_MAIL_HEADER = re.compile(r"(?m)^(From|To|Subject|Date|Message-I[Dd]|Received|MIME-Version): ")


def from_mail(text: str) -> Extract | None:
    """One e-mail, or an mbox of them, less attachments and what they quote of each other."""
    headers = set(_MAIL_HEADER.findall(text[:20_000].split("\n\n")[0]))
    if len(headers) < 3 or "From" not in headers or not re.match(r"From |[\w-]+: ", text):
        return None
    rows, quoted, attachments, unreadable = [], [], [], []
    letters = re.split(r"(?m)^From \S+ .*\n(?=[\w-]+:)", text)
    for letter in filter(str.strip, letters):
        message = email.message_from_string(letter, policy=email.policy.default)
        attachments += [part.get_filename() or "unnamed" for part in message.iter_attachments()]
        try:
            lines = _body_of(message).split("\n")
        except LookupError:
            unreadable.append(str(message["subject"] or "untitled"))
            continue
        quoted += [line for line in lines if line.startswith(">")]
        own = "\n".join(line for line in lines if not line.startswith(">"))
        sent = getattr(message["date"], "datetime", None)
        date = f"{sent:%Y-%m-%d %H:%M:%S}" if sent else ""
        rows.append([str(message["from"] or ""), date, str(message["subject"] or ""), own])
    table = Table(["sender", "date", "subject", "text"], rows)
    left_out = {"quoted lines": quoted, "attachments": attachments}
    left_out["messages in an unknown encoding"] = unreadable
    return Extract(table, "e-mail", left_out=left_out, text_column="text")


def _body_of(message: email.message.EmailMessage) -> str:
    part = message.get_body(("plain", "html"))
    if part is None:
        return ""
    is_encoded = str(part["content-transfer-encoding"]).lower() in ("base64", "quoted-printable")
    body = str(part.get_content() if is_encoded else part.get_payload()).replace("\r", "")
    return str(web.from_html(body).content) if part.get_content_subtype() == "html" else body
