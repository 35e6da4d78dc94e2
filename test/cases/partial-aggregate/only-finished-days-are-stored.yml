adapter: snowflake
why: >-
  Today is left out, so the stored maximum lies at the end of a day and the next run starts with a new one.
evidence: source
silent: [partial-aggregate]
files:
  models/daily_calls.sql: |
    {{ config(materialized='incremental', unique_key='call_day') }}
    select called_at::date as call_day, count(*) as calls, max(called_at) as last_called_at from raw.calls
    where called_at::date < current_date
    {% if is_incremental() %} and called_at > (select max(last_called_at) from {{ this }}) {% endif %}
    group by 1
