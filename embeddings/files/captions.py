"""What was said in captions, without the times and names around it."""

import re

from embeddings.files.extraction import Extract

# A line of times: SRT and WebVTT, then YouTube's SBV.
_CUE = re.compile(
    r"(?m)^ ?(?:[\d:]{4,9}[,.]\d{1,3} ?--> ?\d.*|[\d:]{7,8}\.\d{3},[\d:]{7,8}\.\d{3})$"
)
_ASS_CUE = re.compile(r"(?m)^Dialogue:(?:[^,\n]*,){9}(.*)")
_STYLING = re.compile(r"<[^<>]{1,200}>|\{[^{}]{1,200}\}")
_SOUND = re.compile(r"\[[^\[\]\n]{1,40}\]")
_SPEAKER = re.compile(r"[^\W\d][^:\n]{0,40}: ")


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
