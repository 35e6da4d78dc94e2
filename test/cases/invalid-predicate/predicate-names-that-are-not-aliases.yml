adapter: databricks
why: >-
  A renamed target, a field of a struct, the table's own name in a delete, a date part and a subquery's columns are all
  in scope.
evidence: source
silent: [invalid-predicate]
files:
  models/renamed.sql: |
    {{ config(materialized='incremental', unique_key='id', target_alias='t', incremental_predicates=[
        "T.header.sent_on >= dateadd(day, -7, current_date())",
        "t.shop in (select s.shop from raw.shops s where active)"]) }}
    select id, header, shop from raw.mail
  models/by_field.sql: |
    {{ config(materialized='incremental', incremental_strategy='replace_where',
        incremental_predicates=["header.sent_on >= current_date() - 3", "by_field.id > 0"]) }}
    select id, header from raw.mail
    {% if is_incremental() %} where header.sent_on >= current_date() - 3 {% endif %}
