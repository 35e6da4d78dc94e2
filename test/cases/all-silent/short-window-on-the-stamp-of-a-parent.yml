adapter: trino
why: >-
  The parent is stamped in the same run, so after a pause its rows are still inside the six hours.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}
    select id, written_at from {{ ref('tickets') }}
    {% if is_incremental() %}
    where written_at > (select max(written_at) from {{ this }}) and written_at >= current_timestamp - interval '6' hour
    {% endif %}
  models/tickets.sql: |
    {{ config(materialized='table') }}
    select id, current_timestamp as written_at from raw.tickets
