adapter: snowflake
why: >-
  `workspace` is no form of `worked`, so it does not fix `worked_at`, and the totals cover three days only.
evidence: source
fires:
  - {rule: partial-aggregate, model: workspace_totals}
files:
  models/workspace_totals.sql: |
    {{ config(materialized='incremental', unique_key='workspace') }}
    select workspace, sum(minutes) as minutes from raw.shifts
    {% if is_incremental() %} where worked_at >= current_date - 3 {% endif %}
    group by 1
