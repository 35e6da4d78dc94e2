adapter: snowflake
why: The old source is cut off at a fixed past date and was loaded whole by the first build, so only one input moves.
evidence: source
silent: all
files:
  models/subject.sql: "{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}\nselect id,event_at from (select id,event_at from {{ source('a', 'events') }} where event_at>='2023-01-01'\
    \ union all select id,event_at from {{ source('b', 'events') }} where event_at<'2023-01-01') \n{% if is_incremental() %} where event_at > (select max(event_at) from {{ this }}) {% endif %}\n"
  models/sources.yml: |
    version: 2
    sources:
    - name: a
      tables:
      - name: events
    - name: b
      tables:
      - name: events
