adapter: snowflake
why: >-
  A late event has another day of receipt, and so gives a second row for the key.
evidence: source
fires:
  - {rule: non-unique-key, model: active_users}
files:
  models/active_users.sql: |
    {{ config(materialized='incremental', unique_key=['user_id', 'active_on']) }}
    select user_id, timestamp::date as active_on, received_at::date as received_on from raw.tracks
    {% if is_incremental() %} where received_at >= (select max(received_on) from {{ this }}) {% endif %}
    group by 1, 2, 3
