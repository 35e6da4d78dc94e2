adapter: snowflake
why: >-
  A day has a row for each country.
evidence: source
fires:
  - {rule: non-unique-key, model: countries}
files:
  models/countries.sql: |
    {{ config(materialized='incremental', unique_key='day') }}
    select distinct sent_at::date as day, country from raw.mails {% if is_incremental() %} where sent_at >= current_date - 1 {% endif %}
