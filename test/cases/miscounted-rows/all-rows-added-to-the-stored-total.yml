adapter: postgres
why: >-
  With no filter, each run adds every point again.
evidence: source
fires:
  - {rule: miscounted-rows, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='player_id') }}
    with totals as (select player_id, sum(points) as points from raw.games group by 1)
    select t.player_id, t.points {% if is_incremental() %} + coalesce(old.points, 0) {% endif %} as points
    from totals t {% if is_incremental() %} left join {{ this }} old on old.player_id = t.player_id {% endif %}
