adapter: trino
why: >-
  The window starts with a month, so each total is whole.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='month_key') }}
    select cast(year(opened_date) * 100 + month(opened_date) as bigint) as month_key, count(*) as tickets from raw.tickets
    {% if is_incremental() %} where opened_date >= date_trunc('month', current_date - interval '2' month) {% endif %}
    group by 1
