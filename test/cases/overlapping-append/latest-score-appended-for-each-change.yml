adapter: postgres
why: >-
  A full refresh has one row for each user, and each new score appends another.
evidence: source
fires:
  - {rule: overlapping-append, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental') }}
    select user_id, score, loaded_at from (
      select *, row_number() over (partition by user_id order by loaded_at desc) as position from raw.scores
    ) as ranked where position = 1
    {% if is_incremental() %} and loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
