{% set l = [] %}{% for c in columns %}{% if c.name == 'a' %}{% do l.append(c) %}{% endif %}{{ c }},{% endfor %}{{ l }}
{% if anything and target_name in ['a', 'b'] or not other %}{{ ('a' ~ anything)|upper|replace('_', '') }}{% endif %}
{{ (answer.columns[0].values()[0] or 1) - modules.datetime.timedelta(1) }} {{ result['data'][0][0]|as_number }}
{{ clock.date().replace(day=1).strftime('%F') }}
