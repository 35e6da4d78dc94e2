{% for x in [[1, [2]], 3] recursive %}{% if x is iterable %}({{ loop(x) }}){% else %}{{ x }}@{{ loop.depth }}{% endif %}{% endfor %}
{% macro m(a, b=a + 1) %}{{ a }}{{ b }}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(1) }} {{ m(1, 2, 3, x=4) }} {{ m(*[1, 2], **{'y': 3}) }} {{ m }} {{ m.name }}
{% macro box(t) %}[{{ t }}{{ caller(2) if caller }}]{% endmacro %}{% call(a, b=3) box(1) %}{{ a }}{{ b }}{% endcall %}{{ box(0) }}
