"""Statements without their HTML and Markdown.

General parsers take `a<b and c>d` for a tag and `3*4*5` for emphasis, and eat LaTeX's
backslashes. So only what can be nothing but markup is removed.
"""

import html
import re
from html.entities import html5
from xml.etree import ElementTree

from standards_crosswalk.frameworks.standard import normalize

_MOST_LAYERS = 5  # Markup within markup, as in bold around italics, comes off in turns.
_SIGNS = re.compile(r"[<&*_`#\\\]\n]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")

_BLOCKS = "br|p|div|li|ol|ul|dl|dt|dd|table|thead|tbody|tr|td|th|h[1-6]|hr|blockquote|pre|img"
_BLOCKS += "|section|article|figure|figcaption|caption|tfoot"
_INLINES = (
    "a|b|i|u|s|q|em|strong|span|font|sup|sub|small|big|code|cite|var|mark|abbr|ins|del|strike"
    "|center|nobr|label|tt|kbd|html|body|o:p|math|m(?:row|i|n|o|text|frac|sup|sub|sqrt|style)"
)
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))*+"""
_TAG = re.compile(rf"<(/?)(?:({_BLOCKS})|({_INLINES}))({_ATTRIBUTES})\s*+/?>", re.IGNORECASE)
_UNSEEN = re.compile(r"<!--(?:(?!<!--).)*?-->|<(style|script)\b[^<>]*+>[^<]*+</\1>", re.I | re.S)
_MATHML = re.compile(r"<math\b(?:(?!<math\b).)*?</math>", re.DOTALL)
_FRACTION = re.compile(r"(\d?)<sup>(\w+)</sup>[/\u2044]<sub>(\w+)</sub>", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(?<=[a-z]{2}[.,;:])<sup>\d\d?</sup>", re.IGNORECASE)
_SCRIPT = re.compile(r"<(sup|sub)>([^<>]*+)</\1>", re.IGNORECASE)

_LINK = re.compile(r"!?\[([^\[\]]*+)\]\((?:https?://|www\.|mailto:|[/#]\w)[^\s()]*+\)")
_ESCAPE = re.compile(r"(?<!\\)\\(?=[*_])|(?<=\d)\\(?=\. )")
_LINE_MARK = re.compile(r"^ *+(?:#{1,6} ++(?=[A-Z])|(?<=\n)[*-] ++(?=[^\W\d]{2}))", re.MULTILINE)
_EMPHASIS = [
    re.compile(
        rf"""(?<![^\s(\["'“‘/>–—*_-])(?<!{mark})({mark}{{1,3}})"""
        rf"""(?P<words>[^\s{mark}][^{mark}]*+)(?<![\s\\^])\1(?![^\s.,;:!?)\]"'”’/<^²³–—*_-]|{mark})"""
    )
    for mark in (r"\*", "_", "`")
] + [
    re.compile(r"(?<![\w*])\*\*(?P<words>\w[^*]*+)(?<=\S)\*\*"),
    re.compile(r"(?<=\d)\*(?P<words>[a-z]{1,2})\*(?= [-+=<>−–]|[.,)]|$)"),  # As in 3*x* + 1.
]


def plain_text(text: str) -> str:
    """Return normalized text without markup. Exponents become `x^2`, and indices `x_1`."""
    for _ in range(_MOST_LAYERS):
        if not _SIGNS.search(text) or text == (text := visible(_without_markup(text))):
            break
    return visible(text)


def visible(text: str) -> str:
    """Return normalized text without control characters and zero-width marks."""
    if not text.isprintable():
        return normalize(_INVISIBLE.sub("", text))
    # Printable ASCII, the usual case, can only be wrong in its spaces.
    return text.strip() if text.isascii() and "  " not in text else normalize(text)


def spell_scripts(text: str) -> str:
    """Write `<sup>` and `<sub>` as plain text does."""
    text = _FOOTNOTE.sub("", text)
    text = _FRACTION.sub(lambda m: f"{m[1]}{' ' if m[1] else ''}{m[2]}/{m[3]}", text)
    return _SCRIPT.sub(_script, text)


def _script(match: re.Match[str]) -> str:
    content = match[2].strip()
    if content in {"st", "nd", "rd", "th", "TM"} or not any(map(str.isalnum, content)):
        return match[2]
    sign = "^" if match[1].lower() == "sup" else "_"
    return sign + _grouped(content) + (" " if match[2][-1].isspace() else "")


def _grouped(term: str) -> str:
    return term if re.fullmatch(r"[-−–]?(\d+|\w)|\([^()]*\)", term) else f"({term})"


def _without_markup(text: str) -> str:
    text = _MATHML.sub(_formula, text)
    text = _ENTITY.sub(_character, text)  # First, as some exports escape their tags too.
    text = _INVISIBLE.sub("", _UNSEEN.sub("", text))
    closed = {name.lower() for name in re.findall(r"</(\w)>", text)}

    def replacement(tag: re.Match[str]) -> str:
        slash, block, inline, attributes = tag.groups("")
        if block:
            description = re.search(r'\balt="([^"]*)"', attributes)
            return f" {description[1]} " if description else " "
        if inline.lower() in {"sup", "sub"}:
            return f"<{slash}{inline}>"
        # Phonics writes the letter s as <s>.
        return (
            tag[0] if len(inline) == 1 and not attributes and inline.lower() not in closed else ""
        )

    text = _without_markdown(_TAG.sub(replacement, text))
    return re.sub("(?i)</?su[pb]>", "", spell_scripts(spell_scripts(text)))


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name[0] == "#" or name in html5 else f"&{name}"


def _formula(mathml: re.Match[str]) -> str:
    try:
        return _linear(ElementTree.fromstring(mathml[0].replace("&", "&amp;")))
    except (ElementTree.ParseError, RecursionError):
        return mathml[0]


def _linear(element: ElementTree.Element) -> str:
    parts = [_linear(child) for child in element]
    match element.tag.rpartition("}")[2]:
        case "mfrac" | "msup" | "msub" as tag:
            return {"mfrac": "/", "msup": "^", "msub": "_"}[tag].join(map(_grouped, parts))
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "mfenced":
            return f"({', '.join(parts)})"
        case "annotation":
            return ""
        case _:
            return (element.text or "").strip() + "".join(parts)


def _without_markdown(text: str) -> str:
    text = _LINE_MARK.sub("", _LINK.sub(r"\1", _ESCAPE.sub("", text)))
    for emphasis in _EMPHASIS:
        text = emphasis.sub(r"\g<words>", text)
    return text
