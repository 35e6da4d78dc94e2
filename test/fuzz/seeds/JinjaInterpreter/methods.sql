{% set l = [3, 1] %}{% do l.extend((2, 1)) %}{% do l.insert(-1, 9) %}{% do l.remove(1) %}{{ l.pop(0) }}{{ l.index(9) }}{% do l.sort(reverse=true) %}{{ l }}{% do l.reverse() %}{{ l.copy() }}{{ l.clear() }}{{ l }}
{% set d = {'a': 1} %}{{ d.setdefault('b', []) }}{% do d.b.append(2) %}{{ d.pop('a') }}{{ d.pop('z', 0) }}{% do d.update([('c', 3)], e=4) %}{{ d.popitem() }}{{ d }}{{ d.fromkeys('xy') }}
{{ 'a\tb'.expandtabs(4) }} {{ 'a,b,c'.rsplit(',', 1) }} {{ 'a,b'.rpartition(',') }} {{ 'abab'.find('a', 1) }} {{ 'abab'.rindex('b') }} {{ 'a_1'.isidentifier() }} {{ 'a\r\nb'.splitlines(true) }} {{ 'ab'.startswith('b', 1) }}
{{ '%(a)s %(b)03d %%' % {'a': 'x', 'b': 7} }} {{ '%r %x %+.2e %g %c %.2s' % ('a', 255, 12345.678, 0.5, 65, 'abc') }} {{ '%s' % [1] }} {{ '%s-%s'|format(1, 2) }}
{{ '{{{}}} {a[0]} {b.k} {:*<4} {:+08.2f} {:#x} {:.0%} {:{}d}'.format(1, 'a', 3.14159, 255, 0.25, 7, 3, a=[5], b={'k': 6}) }} {{ '{a}'.format_map({'a': 1}) }}
