adapter: trino
why: >-
  The window starts inside its first month, whose total is replaced by a part of itself.
evidence: source
fires:
  - {rule: partial-aggregate, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='month_key') }}
    select cast(year(opened_date) * 100 + month(opened_date) as bigint) as month_key, count(*) as tickets from raw.tickets
    {% if is_incremental() %} where opened_date >= current_date - interval '2' month {% endif %}
    group by 1
