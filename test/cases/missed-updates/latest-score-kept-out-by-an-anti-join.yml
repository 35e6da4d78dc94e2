adapter: bigquery
why: >-
  A user who is stored never gets a later score.
evidence: source
fires:
  - {rule: missed-updates, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='user_id') }}
    with latest as (
      select user_id, score, scored_at from raw.scores
      qualify row_number() over (partition by user_id order by scored_at desc) = 1
    )
    select * from latest {% if is_incremental() %} where user_id not in (select user_id from {{ this }}) {% endif %}
