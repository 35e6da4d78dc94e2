adapter: trino
why: >-
  The totals are of the recent events alone. The join to them loses no row, as both sides pass one filter.
evidence: source
fires:
  - {rule: partial-aggregate, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key=['pool_id', 'token']) }}
    with events as (
      select pool_id, token, weight from raw.binds
      {% if is_incremental() %} where created_at >= current_date - interval '3' day {% endif %}
      union all select pool_id, token, weight from raw.pools
      {% if is_incremental() %} where created_at >= current_date - interval '3' day {% endif %}
    )
    select e.pool_id, e.token, e.weight / t.total as share
    from events e join (select pool_id, sum(weight) as total from events group by 1) t on e.pool_id = t.pool_id
