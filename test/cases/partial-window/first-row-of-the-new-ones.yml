adapter: snowflake
why: >-
  A later visit replaces the first one that is stored.
evidence: source
fires:
  - {rule: partial-window, model: first_visits}
files:
  models/first_visits.sql: |
    {{ config(materialized='incremental', unique_key='user_id') }}
    select user_id, visited_at from raw.visits
    {% if is_incremental() %} where visited_at >= current_date - 3 {% endif %}
    qualify row_number() over (partition by user_id order by visited_at) = 1
