"""Generates templates that mostly render, by keeping to the types of their expressions."""

import random
import re

# Each kind of expression, as forms in which <kind> stands for another expression.
FORMS = {
    "int": [
        "<int> + <int>", "<int> - <int>", "<int> * <int>", "<int> // <int>", "<int> % <int>", "-<int>", "(<int>)",
        "(<int>) ** 2", "(<str>)|length", "(<ints>)|sum", "(<ints>)|max", "(<ints>)|min", "(<str>)|int", "(<int>)|abs",
        "(<str>).find(<str>)", "(<str>).rfind(<str>)", "(<str>).count(<str>)", "(<ints>)[<int>]", "(<float>)|int",
        "(<dict>).get(<str>, <int>)", "(<int> if <bool> else <int>)", "(<ints>).count(<int>)", "(<str>)|wordcount",
    ],
    "float": [
        "<int> / <int>", "<float> + <int>", "<float> * <float>", "(<float>)|round(1)", "(<float>)|round(0, 'ceil')",
        "<float> // <int>", "<float> % <int>", "(<str>)|float", "(<float>)|round",
    ],
    "bool": [
        "not <bool>", "<bool> and <bool>", "<bool> or <bool>", "(<bool>)", "<int> < <int> <= <int>", "<any> == <any>",
        "<str> >= <str>", "<str> in <str>", "<int> not in <ints>", "<str> in <dict>", "<ints> > <ints>",
        "((<any>) is string)", "((<any>) is not none)", "((<any>) is number)", "((<any>) is iterable)",
        "((<any>) is mapping)", "((<any>) is defined)", "((<int>) is odd)", "((<int>) is divisibleby 3)",
        "(<str>).startswith(<str>)", "(<str>).endswith((<str>, <str>))", "(<str>).isalpha()", "(<str>).isdigit()",
        "(<str>).islower()", "(<str>).istitle()",
    ],
    "str": [
        "(<any>) ~ (<any>)", "<str> + <str>", "(<str>) * 2", "(<str>)|upper", "(<str>)|lower", "(<str>)|title",
        "(<str>)|capitalize", "(<str>)|trim", "(<str>)|replace(<str>, <str>)", "(<str>)|reverse", "(<any>)|string",
        "(<str>)|center(<int>)", "(<str>)|indent(2, <bool>)", "(<str>)|truncate(6, <bool>, '..', 0)",
        "(<strs>)|join(<str>)", "(<ints>)|join", "(<str>)[<int>:<int>]", "(<str>)[<int>::<int>]", "(<str>)[<int>]",
        "(<str>).strip(<str>)", "(<str>).rstrip()", "(<str>).title()", "(<str>).zfill(<int>)", "(<str>).swapcase()",
        "(<str>).rjust(<int>, '*')", "(<str>).join(<strs>)", "(<str>).replace(<str>, <str>, <int>)",
        "(<str>).removeprefix(<str>)",
        "('%s:%5d|%-6.2f' % (<any>, <int>, <float>))", "(<any>)|default('x', true)|string",
        "'{1}{0!r:>9}{x:03d}'.format(<any>, <any>, x=<int>)", "'{:^7}|{:,.1f}'.format(<str>, <float>)",
        "((<dict>)|tojson|list|join)", "(<str> or <str>)", "(<str>)|wordwrap(4)", "(<str>)|urlencode", "m(<any>)",
        "m(b=<any>)",
    ],
    "ints": [
        "[<int>, <int>, <int>]", "<ints> + <ints>", "range(<int>, <int>, <int>)|list", "(<ints>)|sort(reverse=<bool>)",
        "(<ints>)|select('even')|list", "(<ints>)|reject('gt', <int>)|list", "(<ints>)|unique|list",
        "(<ints>)[<int>:]", "(<ints>)[:<int>:<int>]", "(<strs>)|map('length')|list", "(<dict>).values()|list",
    ],
    "strs": [
        "[<str>, <str>]", "(<str>).split()", "(<str>).split(<str>)", "(<str>).split(none, <int>)", "(<str>)|list",
        "(<str>).rsplit(none, 1)", "(<str>).splitlines()", "(<strs>)|sort", "(<strs>)|map('upper')|list",
        "(<str>).partition(<str>)|list", "(<dict>)|list", "(<strs>)|select|list", "(<strs>)|unique|list",
    ],
    "dict": ["{<str>: <int>, <str>: <int>}", "dict(<dict>, k=<int>)", "dict((<dict>)|dictsort)"],
    "any": [
        "<int>", "<float>", "<bool>", "<str>", "<ints>", "<strs>", "<dict>", "(<any>, <any>)", "[<any>]",
        "(<ints>)|batch(2, 0)|list", "(<ints>)|slice(2)|list", "(<strs>)|first", "(<any> and <any>)",
    ],
    "body": [
        "<text>", "<body><body>", "<body><body><body>", "{{<-> <any> <->}}", "{{ <str> }}", "{#<-> note <->#}",
        "{%<-> if <bool> <->%}<body>{%<-> elif <any> %}<body>{% else <->%}<body>{%<-> endif <->%}",
        "{%<-> for i in <ints> <->%}<body>{{ loop.revindex }}{{ loop.last }}{%<-> else %}<body>{% endfor <->%}",
        "{% for s in (<strs>) if <bool> %}{{ loop.index }}/{{ loop.length }}<body>{% endfor %}",
        "{% for s, i in (<dict>).items() %}{% if <bool> %}{% continue %}{% endif %}<body>{% endfor %}",
        "{% for i in <ints> %}<body>{% if <bool> %}{% break %}{% endif %}<body>{% endfor %}",
        "{%<-> set i = <int> <->%}", "{% set s = <str> %}", "{% set i, s = <int>, <str> %}", "{% set ns.n = <int> %}",
        "{% set s %}<body>{% endset %}", "{% do l.append(<int>) %}", "{% do d.update(<dict>) %}",
        "{% with i = <int>, s = <str> %}<body>{% endwith %}", "{% filter upper %}<body>{% endfilter %}",
        "{% call(i) twice() %}<body>{% endcall %}", "{%<-> raw <->%} {{ x }} {%<-> endraw <->%}",
    ],
}  # fmt: skip

LEAVES = {
    "int": ["0", "1", "2", "3", "7", "-1", "-2", "12", "i", "ns.n"],
    "float": ["0.5", "2.5", "-1.25", "1e3", "2.675"],
    "bool": ["true", "False"],
    "str": ["''", "'a'", "'b'", "' a b  c '", "'Ab, cD'", '"it\'s"', "'12'", "'x\\ny'", "'日本'", "s"],
    "ints": ["[]", "[3, 1, 2]", "l[:]"],
    "strs": ["[]", "['b', 'A', 'a']"],
    "dict": ["{}", "{'a': 1, 'B': 2}", "d.copy()"],
    "any": ["none", "missing", "1", "'a'"],
    "body": ["<text>", "{{ i }}", "{{ s }}"],
    "text": ["", "x", " ", "\n", "  y \n ", "\r\n\t"],
    "-": ["", "", "-"],
}

PRELUDE = (
    "{% set i, s, l, d, ns = 4, 'text', [5], {'k': 6}, namespace(n=1) %}"
    "{% macro m(a=1, b=2) %}<{{ a }},{{ b }}>{% endmacro %}"
    "{% macro twice() %}{{ caller(1) }}{{ caller(2) }}{% endmacro %}"
)


def _expand(kind: str, depth: int, chance: random.Random) -> str:
    is_leaf = kind not in FORMS or depth <= 0 or chance.random() < 0.15
    form = chance.choice(LEAVES[kind] if is_leaf else FORMS[kind])
    return re.sub(r"<([a-z-]+)>", lambda part: _expand(part[1], depth - 1, chance), form)


def random_template(seed: int) -> str:
    chance = random.Random(seed)
    return PRELUDE + _expand("body", 4, chance) + "{{ " + _expand("any", 4, chance) + " }}{{ i, s, l, d, ns.n }}"
