adapter: snowflake
why: "A user is stored only after the seven counted days are over, so the count is final."
silent: all
evidence: source
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='user_id', merge_update_columns=['user_id']) }}
    select u.id as user_id, count(e.id) as first_week_events from {{ source('raw', 'users') }} u left join {{ source('raw', 'events') }} e on e.user_id = u.id and e.ts < dateadd(day,7,u.created_at) where u.created_at < dateadd(day,-8,current_date) group by 1
  models/sources.yml: |
    version: 2
    sources:
    - name: raw
      tables:
      - name: events
      - name: users
