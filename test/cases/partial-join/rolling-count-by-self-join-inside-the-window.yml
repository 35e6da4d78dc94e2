adapter: snowflake
why: >-
  The first days of the window lack the days before them, and overwrite their right counts.
evidence: source
fires:
  - {rule: partial-join, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='metric_date') }}
    with active as (
      select distinct activity_date, player_id from raw.activity
      {% if is_incremental() %} where activity_date >= current_date - 10 {% endif %}
    ), days as (select distinct activity_date from active)
    select d.activity_date as metric_date, count(distinct a.player_id) as weekly_players
    from days d join active a on a.activity_date between dateadd(day, -6, d.activity_date) and d.activity_date
    group by 1
