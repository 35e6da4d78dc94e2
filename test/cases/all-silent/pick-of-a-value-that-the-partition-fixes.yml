adapter: snowflake
why: >-
  Each workspace has one first chart, so any part of its days gives the same value.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key=['workspace_id', 'day']) }}
    with firsts as (select workspace_id, min(created_at) as first_chart_at from raw.charts group by 1)
    select d.workspace_id, d.day,
      first_value(f.first_chart_at) over (partition by d.workspace_id order by d.day) as first_chart_at
    from raw.workspace_days d join firsts f on f.workspace_id = d.workspace_id
    {% if is_incremental() %} where d.day >= current_date - 3 {% endif %}
