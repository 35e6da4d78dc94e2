adapter: bigquery
why: >-
  The parent makes the session's identifier from its user, so a session has one user.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='visit_id') }}
    select visit_id, user_id, count(*) as events from {{ ref('events') }} group by 1, 2
  models/events.sql: |
    select md5(concat(user_id, visit_no)) as visit_id, user_id from raw.events
