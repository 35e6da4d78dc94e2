adapter: postgres
why: >-
  The rows with no identifier are of one feed, and the last filter drops that feed.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}
    with readings as (
      select id, feed, loaded_at from raw.readings
      union all select null, feed, loaded_at from raw.anchors where feed = 'legacy'
    )
    select * from readings where feed <> 'legacy'
    {% if is_incremental() %} and loaded_at >= current_date - 3 {% endif %}
