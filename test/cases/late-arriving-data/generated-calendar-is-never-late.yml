adapter: bigquery
why: >-
  The days are generated, so none arrives in part.
evidence: source
silent: [late-arriving-data]
files:
  models/calendar.sql: |
    {{ config(materialized='incremental') }}
    select day from unnest(generate_date_array('2020-01-01', current_date())) as day
    {% if is_incremental() %} where day > (select max(day) from {{ this }}) {% endif %}
