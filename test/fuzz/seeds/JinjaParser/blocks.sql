{% for x in [[1, [2]], 3] recursive %}{% if x is iterable %}({{ loop(x) }}){% else %}{{ x }}@{{ loop.depth }}{% endif %}{% endfor %}
{% macro box(t) %}[{{ t }}{{ caller(2) if caller }}]{% endmacro %}{% call(a, b=3) box(1) %}{{ a }}{{ b }}{% endcall %}{{ box(0) }}
{% materialization m, adapter='x' %}{%- raw %}{% endraw -%}{% endmaterialization %}{# c #}
{% test t(a: str, b=[1, {'k': -1.5e3}]) %}{{ a[1:2]|f(*b) is not in '\x41' }}{% endtest %}
